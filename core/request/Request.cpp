#include "core/request/Request.h"

#include "core/load/Load.h"
#include "core/select/Lookup.h"
#include "core/select/Templates.h"
#include "core/support/Error.h"
#include "core/support/Sorted.h"

#include <fmt/format.h>

namespace arcscope {
namespace {

constexpr std::array functionSets{std::pair(&NamedView::only, &ViewOptions::only),
                                  std::pair(&NamedView::hidden, &ViewOptions::hidden),
                                  std::pair(&NamedView::withCallers, &ViewOptions::withCallers),
                                  std::pair(&NamedView::withCallees, &ViewOptions::withCallees)};
constexpr std::array blockSets{std::pair(&NamedView::folded, &ViewOptions::folded),
                               std::pair(&NamedView::expanded, &ViewOptions::expanded)};

std::size_t findRun(const Program& program, const std::string& name)
{
    Names names;
    for (const Run& run : program.runs) {
        if (run.name == name || run.name == std::filesystem::path(name).filename())
            return names.size();
        names.push_back(run.name);
    }
    throw Error(fmt::format("No run is named \"{}\". The inputs hold: {}", name,
                            names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
}

std::vector<BlockId> findBlocks(const Blocks& blocks, const std::string& name)
{
    std::vector<BlockId> found;
    std::ranges::copy_if(blocks.blocks.ids(), std::back_inserter(found),
                         [&](BlockId id) { return blocks.blocks[id].name == name; });
    if (found.empty())
        throw Error(
            fmt::format("No block is named \"{}\". Give a class with its namespaces, or a file by its path.", name));
    return found;
}

} // namespace

Program load(const Sources& sources, const Job& job)
{
    Program program = load(sources.inputs, job, sources.baseline);
    return sources.foldTemplates ? foldTemplates(std::move(program)) : std::move(program);
}

ViewOptions resolve(const NamedView& view, const Program& program, Absent absent)
{
    const Graph& graph = program.graph;
    const auto attempt = [absent](const std::string& name, const auto& use) {
        try {
            if (!name.empty())
                use();
        } catch (const Error&) {
            if (absent == Absent::Refuse)
                throw;
        }
    };
    ViewOptions options = view.plain;
    for (const std::string& name : view.roots)
        attempt(name, [&] { std::ranges::copy(findFunctions(graph, name), std::back_inserter(options.roots)); });
    sortUnique(options.roots);
    for (const auto& [names, nodes] : functionSets) {
        for (const std::string& name : view.*names)
            attempt(name, [&] {
                std::ranges::copy(findFunctions(graph, name), std::inserter(options.*nodes, (options.*nodes).end()));
            });
    }
    const Blocks blocks = view.folded.empty() && view.expanded.empty() ? Blocks() : groupNodes(graph, options.grouping);
    for (const auto& [names, ids] : blockSets) {
        for (const std::string& name : view.*names)
            attempt(name, [&] {
                std::ranges::copy(findBlocks(blocks, name), std::inserter(options.*ids, (options.*ids).end()));
            });
    }
    attempt(view.pathTo, [&] { options.pathTo = findFunction(graph, view.pathTo); });
    attempt(view.hierarchy, [&] { options.hierarchy = findClass(graph, view.hierarchy); });
    attempt(view.run, [&] { options.run = findRun(program, view.run); });
    options.baseline = view.compare && program.baseline ? &program.baseline->counts : nullptr;
    return options;
}

NamedView nameView(const ViewOptions& options, const Program& program, const Blocks& blocks)
{
    const auto nameOf = [&](NodeId node) { return lastingNameOf(program.graph, node); };
    NamedView view{.plain = options, .compare = options.baseline != nullptr || !program.baseline};
    std::ranges::transform(std::exchange(view.plain.roots, {}), std::back_inserter(view.roots), nameOf);
    for (const auto& [names, nodes] : functionSets)
        std::ranges::transform(std::exchange(view.plain.*nodes, {}), std::back_inserter(view.*names), nameOf);
    for (const auto& [names, ids] : blockSets) {
        for (const BlockId block : std::exchange(view.plain.*ids, {}))
            (view.*names).push_back(blocks.blocks[block].name);
    }
    if (const auto node = std::exchange(view.plain.pathTo, {}))
        view.pathTo = nameOf(*node);
    if (const auto type = std::exchange(view.plain.hierarchy, {}))
        view.hierarchy = program.graph.scopes[*type].qualifiedName;
    if (const auto run = std::exchange(view.plain.run, {}))
        view.run = program.runs[*run].name;
    view.plain.baseline = nullptr;
    return view;
}

} // namespace arcscope
