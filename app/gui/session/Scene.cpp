#include "app/gui/session/Scene.h"

#include "core/load/Load.h"
#include "core/paint/Picture.h"
#include "core/support/Error.h"

#include <algorithm>

namespace arcscope {
namespace {

Scene loaded(const Paths& inputs, const Job& job)
{
    Paths absolute;
    for (const auto& input : inputs)
        absolute.push_back(std::filesystem::absolute(input).lexically_normal());
    Program program = load(inputs, job);
    job.report({.activity = "Indexing names"});
    return {.document = std::make_shared<const Document>(std::move(absolute), std::move(program))};
}

void group(Scene& scene)
{
    scene.blocks = std::make_shared<const Blocks>(groupNodes(scene.document->graph(), scene.options.grouping));
}

Scene drawn(Scene scene, const Job& job, const Picture* previous = nullptr)
{
    job.report({.activity = "Laying out"});
    if (!scene.blocks)
        group(scene);
    const Program& program = scene.document->program();
    const View view = selectView(program.graph, program.counts, *scene.blocks, scene.options);
    const PictureOptions options{.baseline = scene.options.baseline, .previous = previous};
    scene.picture =
        std::make_shared<const Picture>(makePicture(program, program.counts, *scene.blocks, view, options, job));
    return scene;
}

std::set<BlockId> counterparts(const std::set<BlockId>& chosen, const Blocks& before, const Blocks& after)
{
    std::set<std::string_view> names;
    for (const BlockId block : chosen)
        names.insert(before.blocks[block].name);
    std::set<BlockId> result;
    for (const BlockId block : after.blocks.ids()) {
        if (names.contains(after.blocks[block].name))
            result.insert(block);
    }
    return result;
}

/// Ids hold for one load only, so the view is carried over by name.
void carryView(const Scene& before, Scene& after)
{
    const auto counterpart = [&](NodeId node) { return after.document->counterpartOf(*before.document, node); };
    after.options = before.options;
    after.options.roots.clear();
    for (const NodeId root : before.options.roots) {
        if (const auto node = counterpart(root))
            after.options.roots.push_back(*node);
    }
    if (before.options.pathTo)
        after.options.pathTo = counterpart(*before.options.pathTo);
    group(after);
    after.options.folded = counterparts(before.options.folded, *before.blocks, *after.blocks);
    after.options.expanded = counterparts(before.options.expanded, *before.blocks, *after.blocks);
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

Scene openScene(const OpenRequest& request, const Job& job)
{
    Scene scene = loaded(request.inputs, job);
    if (request.firstView) {
        try {
            scene.options = request.firstView(scene.document->program());
        } catch (const Error& error) {
            scene.complaint = error.what();
        }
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

Scene reloadScene(const Scene& scene, const Paths& added, const Job& job)
{
    Paths inputs = scene.document->inputs();
    for (const auto& path : added) {
        if (std::ranges::find(inputs, path) == inputs.end())
            inputs.push_back(path);
    }
    Scene fresh = loaded(inputs, job);
    if (!added.empty())
        refuseUselessAddition(scene.document->program(), fresh.document->program());
    carryView(scene, fresh);
    return drawn(std::move(fresh), job);
}

} // namespace arcscope
