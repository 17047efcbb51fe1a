#pragma once

#include "Vector.h"

namespace geometry {

/// The distance to what a ray does not hit.
constexpr double nowhere = 1e30;

class Shape {
public:
    virtual double distanceAlong(const Ray& ray) const = 0;
    virtual Vector normalAt(Vector point) const = 0;

protected:
    ~Shape() = default;
};

class Sphere final : public Shape {
public:
    Sphere(Vector centre, double radius) : m_centre(centre), m_radius(radius) {}

    double distanceAlong(const Ray& ray) const override;
    Vector normalAt(Vector point) const override;

private:
    Vector m_centre;
    double m_radius;
};

/// Level, and without end.
class Floor final : public Shape {
public:
    explicit Floor(double height) : m_height(height) {}

    double distanceAlong(const Ray& ray) const override;
    Vector normalAt(Vector point) const override;

private:
    double m_height;
};

/// Upright, and without end.
class Pillar final : public Shape {
public:
    Pillar(Vector foot, double radius) : m_foot(foot), m_radius(radius) {}

    double distanceAlong(const Ray& ray) const override;
    Vector normalAt(Vector point) const override;

private:
    Vector m_foot;
    double m_radius;
};

} // namespace geometry
