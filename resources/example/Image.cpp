#include "Image.h"

#include <cstdio>

namespace output {

Image::Image(int columns, int rows) : width(columns), height(rows), m_pixels(columns * rows) {}

void Image::set(int column, int row, double brightness)
{
    m_pixels[row * width + column] = brightness;
}

double Image::at(int column, int row) const
{
    return m_pixels[row * width + column];
}

void TextPrinter::print(const Image& image) const
{
    constexpr char shades[] = " .:-=+*#%@";
    // A character is twice as tall as it is wide, so it stands for two rows.
    for (int row = 0; row + 1 < image.height; row += 2) {
        for (int column = 0; column < image.width; ++column)
            std::putchar(shades[static_cast<int>((image.at(column, row) + image.at(column, row + 1)) * 4.9)]);
        std::putchar('\n');
    }
}

void PgmPrinter::print(const Image& image) const
{
    std::printf("P5 %d %d 255\n", image.width, image.height);
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column)
            std::putchar(static_cast<int>(image.at(column, row) * 255));
    }
}

} // namespace output
