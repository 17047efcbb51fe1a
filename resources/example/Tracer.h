#pragma once

#include "Image.h"
#include "Scene.h"

namespace render {

/// Looks at a scene from the origin, along the z axis.
class Tracer {
public:
    explicit Tracer(const Scene& scene) : m_scene(scene) {}

    void render(output::Image& image) const;

private:
    double pixel(double x, double y, double size) const;
    double trace(const geometry::Ray& ray, int bouncesLeft) const;
    double sunlight(geometry::Vector point, geometry::Vector normal) const;

    const Scene& m_scene;
};

} // namespace render
