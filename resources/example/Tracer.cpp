#include "Tracer.h"

namespace render {
namespace {

constexpr int bounces = 4;
constexpr int samplesPerSide = 2;
constexpr double ambientLight = 0.15;
constexpr geometry::Vector towardsSun{-0.48, 0.64, -0.6};

} // namespace

void Tracer::render(output::Image& image) const
{
    const double size = 1.0 / image.width;
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column)
            image.set(column, row, pixel(column * size - 0.5, (image.height / 2.0 - row) * size, size));
    }
}

double Tracer::pixel(double x, double y, double size) const
{
    const double step = size / samplesPerSide;
    double sum = 0;
    for (int down = 0; down < samplesPerSide; ++down) {
        for (int across = 0; across < samplesPerSide; ++across)
            sum += trace({{}, geometry::normalised({x + across * step, y - down * step, 0.8})}, bounces);
    }
    return sum / (samplesPerSide * samplesPerSide);
}

double Tracer::trace(const geometry::Ray& ray, int bouncesLeft) const
{
    const Hit hit = m_scene.nearestHit(ray);
    if (!hit.body)
        return 0;

    const geometry::Vector point = ray.at(hit.distance);
    const geometry::Vector normal = hit.body->shape->normalAt(point);
    const double own = hit.body->material->brightnessAt(point) * (ambientLight + sunlight(point, normal));
    const double gloss = hit.body->material->gloss();
    if (gloss == 0 || bouncesLeft == 0)
        return own;
    return (1 - gloss) * own + gloss * trace({point, geometry::reflected(ray.direction, normal)}, bouncesLeft - 1);
}

double Tracer::sunlight(geometry::Vector point, geometry::Vector normal) const
{
    const double facing = geometry::dot(normal, towardsSun);
    return facing <= 0 || m_scene.blocks({point, towardsSun}) ? 0 : facing * (1 - ambientLight);
}

} // namespace render
