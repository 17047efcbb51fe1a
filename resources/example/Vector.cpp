#include "Vector.h"

#include <cmath>

namespace geometry {

double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vector normalised(Vector vector)
{
    return vector * (1 / std::sqrt(dot(vector, vector)));
}

Vector reflected(Vector direction, Vector normal)
{
    return direction - normal * (2 * dot(direction, normal));
}

Vector Ray::at(double distance) const
{
    return origin + direction * distance;
}

} // namespace geometry
