#pragma once

#include "Materials.h"
#include "Shapes.h"

#include <vector>

namespace render {

struct Body {
    const geometry::Shape* shape = nullptr;
    const Material* material = nullptr;
};

struct Hit {
    const Body* body = nullptr; ///< null when the ray reaches the sky
    double distance = geometry::nowhere;
};

class Scene {
public:
    /// Both must outlive the scene.
    void add(const geometry::Shape& shape, const Material& material);

    Hit nearestHit(const geometry::Ray& ray) const;
    bool blocks(const geometry::Ray& ray) const;

private:
    std::vector<Body> m_bodies;
};

} // namespace render
