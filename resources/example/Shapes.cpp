#include "Shapes.h"

#include <cmath>

namespace geometry {
namespace {

/// Nearer than this, a ray has only met the surface that it left.
constexpr double clearance = 1e-6;

/// The first time at which `start + time * step` is `radius` away from the origin.
double timeToRadius(Vector start, Vector step, double radius)
{
    const double speed = dot(step, step);
    const double approach = -dot(start, step);
    const double spread = approach * approach - speed * (dot(start, start) - radius * radius);
    if (spread < 0 || speed == 0)
        return nowhere;
    const double time = (approach - std::sqrt(spread)) / speed;
    return time > clearance ? time : nowhere;
}

} // namespace

double Sphere::distanceAlong(const Ray& ray) const
{
    return timeToRadius(ray.origin - m_centre, ray.direction, m_radius);
}

Vector Sphere::normalAt(Vector point) const
{
    return normalised(point - m_centre);
}

double Floor::distanceAlong(const Ray& ray) const
{
    const double distance = ray.direction.y < 0 ? (m_height - ray.origin.y) / ray.direction.y : nowhere;
    return distance > clearance ? distance : nowhere;
}

Vector Floor::normalAt(Vector) const
{
    return {0, 1, 0};
}

double Pillar::distanceAlong(const Ray& ray) const
{
    const Vector start = ray.origin - m_foot;
    return timeToRadius({start.x, 0, start.z}, {ray.direction.x, 0, ray.direction.z}, m_radius);
}

Vector Pillar::normalAt(Vector point) const
{
    return normalised({point.x - m_foot.x, 0, point.z - m_foot.z});
}

} // namespace geometry
