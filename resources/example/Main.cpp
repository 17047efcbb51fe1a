// A small ray tracer: Arcscope's example. It prints two spheres on a chequered floor.
// The bundled profile is of a run with no arguments, so the code behind --pillar and --pgm never ran.

#include "Tracer.h"

#include <cstring>

namespace {

bool isGiven(const char* option, char** arguments)
{
    for (; *arguments; ++arguments) {
        if (std::strcmp(*arguments, option) == 0)
            return true;
    }
    return false;
}

void show(const render::Scene& scene, const output::Printer& printer)
{
    output::Image image(100, 60);
    render::Tracer(scene).render(image);
    printer.print(image);
}

} // namespace

int main(int, char** argv)
{
    const geometry::Floor floor(-1);
    const geometry::Sphere ball({-1.1, 0, 5}, 1);
    const geometry::Sphere mirror({1.2, 0.2, 5.5}, 1.2);
    const geometry::Pillar pillar({3.6, 0, 8}, 0.5);
    const render::Chequered tiles(0.2);
    const render::Material chalk(1, 0);
    const render::Material steel(0.9, 0.6);

    render::Scene scene;
    scene.add(floor, tiles);
    scene.add(ball, chalk);
    scene.add(mirror, steel);
    if (isGiven("--pillar", argv))
        scene.add(pillar, chalk);

    if (isGiven("--pgm", argv))
        show(scene, output::PgmPrinter());
    else
        show(scene, output::TextPrinter());
}
