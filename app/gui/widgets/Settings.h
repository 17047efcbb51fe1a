#pragma once

#include <QSettings>

namespace arcscope {

/// What the window remembers between launches.
class Settings : public QSettings {
public:
    Settings() : QSettings(QStringLiteral("arcscope"), QStringLiteral("arcscope")) {}
};

} // namespace arcscope
