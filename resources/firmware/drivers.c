#include "firmware.h"

static int thermistor_read(struct sensor* sensor)
{
    return clamp(sensor->value++ & 127);
}

static int thermocouple_read(struct sensor* sensor)
{
    return clamp((sensor->value += 3) & 255);
}

static void zero(struct sensor* sensor)
{
    sensor->value = 0;
}

static const struct sensor_ops thermistor_ops = {thermistor_read, zero};
static const struct sensor_ops thermocouple_ops = {thermocouple_read, zero};

struct sensor thermistor = {&thermistor_ops, 0};
struct sensor thermocouple = {&thermocouple_ops, 0};

int sensor_read(struct sensor* sensor)
{
    return sensor->ops->read(sensor);
}
