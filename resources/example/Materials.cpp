#include "Materials.h"

#include <cmath>

namespace render {

double Material::brightnessAt(geometry::Vector) const
{
    return m_brightness;
}

double Chequered::brightnessAt(geometry::Vector point) const
{
    const bool dark = static_cast<long>(std::floor(point.x) + std::floor(point.z)) % 2 != 0;
    return Material::brightnessAt(point) * (dark ? 0.15 : 1);
}

} // namespace render
