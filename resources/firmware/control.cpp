#include "firmware.h"

namespace control {

class Regulator {
public:
    virtual int power(int temperature) = 0;
};

class OnOff : public Regulator {
public:
    int power(int temperature) override;
};

class Proportional : public Regulator {
public:
    int power(int temperature) override;
};

constexpr int wanted = 60;

int OnOff::power(int temperature)
{
    return temperature < wanted ? 100 : 0;
}

int Proportional::power(int temperature)
{
    return clamp(4 * (wanted - temperature));
}

OnOff onOff;
Proportional proportional;
Regulator* regulators[] = {&onOff, &proportional, &proportional, &proportional};

} // namespace control

int regulate(int round, int temperature)
{
    return control::regulators[round & 3]->power(temperature);
}
