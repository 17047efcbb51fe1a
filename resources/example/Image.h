#pragma once

#include <vector>

namespace output {

class Image {
public:
    Image(int columns, int rows);

    /// Brightness goes from 0 to 1.
    void set(int column, int row, double brightness);
    double at(int column, int row) const;

    const int width;
    const int height;

private:
    std::vector<double> m_pixels;
};

class Printer {
public:
    virtual void print(const Image& image) const = 0;

protected:
    ~Printer() = default;
};

/// Characters, for a terminal.
class TextPrinter final : public Printer {
public:
    void print(const Image& image) const override;
};

/// A portable grey map, for an image viewer.
class PgmPrinter final : public Printer {
public:
    void print(const Image& image) const override;
};

} // namespace output
