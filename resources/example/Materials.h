#pragma once

#include "Vector.h"

namespace render {

/// One shade of grey all over.
class Material {
public:
    Material(double brightness, double gloss) : m_brightness(brightness), m_gloss(gloss) {}

    /// From 0 for black to 1 for white.
    virtual double brightnessAt(geometry::Vector point) const;

    /// The share of light that it mirrors.
    double gloss() const { return m_gloss; }

private:
    double m_brightness;
    double m_gloss;
};

class Chequered final : public Material {
public:
    explicit Chequered(double gloss) : Material(1, gloss) {}

    double brightnessAt(geometry::Vector point) const override;
};

} // namespace render
