#include "app/gui/session/Scene.h"

#include "core/paint/Picture.h"
#include "core/support/Error.h"

#include <algorithm>

namespace arcscope {
namespace {

std::shared_ptr<const Document> loaded(Sources sources, const Job& job)
{
    const auto anchor = [](std::filesystem::path& path) { path = std::filesystem::absolute(path).lexically_normal(); };
    Program program = load(sources, job);
    std::ranges::for_each(sources.inputs, anchor);
    if (sources.baseline)
        anchor(*sources.baseline);
    job.report({.activity = "Indexing names"});
    return std::make_shared<const Document>(std::move(sources), std::move(program));
}

Scene drawn(Scene scene, const Job& job, const Picture* previous = nullptr)
{
    job.report({.activity = "Laying out"});
    if (!scene.blocks)
        scene.blocks = std::make_shared<const Blocks>(groupNodes(scene.document->graph(), scene.options.grouping));
    const Program& program = scene.document->program();
    const ViewOptions& wanted = scene.options;
    const Counts& counts = countsOf(program, wanted);
    const View view = selectView(program.graph, counts, *scene.blocks, wanted);
    const PictureOptions options{wanted.engine, wanted.colouring, wanted.baseline, previous};
    scene.picture = std::make_shared<const Picture>(makePicture(program, counts, *scene.blocks, view, options, job));
    return scene;
}

void refuseUselessAddition(const Program& before, const Program& after)
{
    if (after.runs.size() > before.runs.size() || after.graph.modules.size() > before.graph.modules.size())
        return;
    for (const MissingInput& missing : after.missing) {
        const auto same = [&](const MissingInput& known) {
            return std::filesystem::absolute(known.name).lexically_normal() == missing.name;
        };
        if (std::ranges::none_of(before.missing, same))
            throw Error(missing.reason);
    }
}

} // namespace

Scene openScene(const Request& request, const Job& job)
{
    const Request opened = withSavedViewsOpened(request);
    Scene scene{loaded(opened.sources, job)};
    try {
        scene.options = resolve(opened.view, scene.document->program(), Absent::Refuse);
    } catch (const Error& error) {
        scene.complaint = error.what();
        scene.options = resolve(opened.view, scene.document->program(), Absent::Skip);
    }
    return drawn(std::move(scene), job);
}

Scene redrawScene(const Scene& scene, const ViewOptions& options, const Job& job)
{
    const bool sameBlocks = options.grouping == scene.options.grouping;
    const bool sameSubject = sameBlocks && options.roots == scene.options.roots;
    return drawn({.document = scene.document, .options = options, .blocks = sameBlocks ? scene.blocks : nullptr}, job,
                 sameSubject ? scene.picture.get() : nullptr);
}

std::shared_ptr<const Document> reloadDocument(const Document& document, const Sources& sources, const Job& job)
{
    auto fresh = loaded(sources, job);
    if (sources.inputs != document.sources().inputs)
        refuseUselessAddition(document.program(), fresh->program());
    return fresh;
}

Whereabouts carryOver(const Whereabouts& old, std::shared_ptr<const Document> document, const Job& job)
{
    const Program& program = document->program();
    const Carrier carrier(old.scene.document->program(), program);
    const bool isNewBaseline =
        program.baseline && document->sources().baseline != old.scene.document->sources().baseline;

    Trail trail{.views = {}};
    for (std::size_t step = 0; step < old.trail.views.size(); ++step) {
        job.throwIfStopped();
        ViewOptions view = carrier.carry(old.trail.views[step]);
        if (isNewBaseline)
            view.baseline = &program.baseline->counts;
        if (step == old.trail.at)
            trail.at = trail.views.size();
        if (step == old.trail.at || view.roots.empty() == old.trail.views[step].roots.empty())
            trail.views.push_back(std::move(view));
    }
    return {drawn({std::move(document), trail.views[trail.at]}, job), trail,
            old.selection ? carrier.carry(*old.selection) : std::nullopt};
}

Request requestOf(const Scene& scene)
{
    return {scene.document->sources(), nameView(scene.options, scene.document->program())};
}

} // namespace arcscope
