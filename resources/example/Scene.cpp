#include "Scene.h"

namespace render {

void Scene::add(const geometry::Shape& shape, const Material& material)
{
    m_bodies.push_back({&shape, &material});
}

Hit Scene::nearestHit(const geometry::Ray& ray) const
{
    Hit nearest;
    for (const Body& body : m_bodies) {
        const double distance = body.shape->distanceAlong(ray);
        if (distance < nearest.distance)
            nearest = {&body, distance};
    }
    return nearest;
}

bool Scene::blocks(const geometry::Ray& ray) const
{
    for (const Body& body : m_bodies) {
        if (body.shape->distanceAlong(ray) < geometry::nowhere)
            return true;
    }
    return false;
}

} // namespace render
