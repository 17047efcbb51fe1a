#pragma once

namespace geometry {

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

inline Vector operator+(Vector a, Vector b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator-(Vector a, Vector b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector operator*(Vector a, double factor)
{
    return {a.x * factor, a.y * factor, a.z * factor};
}

double dot(Vector a, Vector b);
Vector normalised(Vector vector);

/// The direction after a bounce off a surface.
Vector reflected(Vector direction, Vector normal);

struct Ray {
    Vector origin;
    Vector direction; ///< of length 1

    Vector at(double distance) const;
};

} // namespace geometry
