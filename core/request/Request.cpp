#include "core/request/Request.h"

#include "core/load/Load.h"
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

/// Grouping takes a while, so a view that names no block gets none.
Blocks blocksFor(const auto& view, const Graph& graph, Grouping grouping)
{
    return view.folded.empty() && view.expanded.empty() ? Blocks() : groupNodes(graph, grouping);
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

ViewOptions resolve(const NamedView& view, const Program& program, const FunctionNames& functions, Absent absent)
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
    const auto addFunctions = [&](const Names& names, auto& nodes) {
        for (const std::string& name : names) {
            if (absent == Absent::Refuse || functions.knows(name))
                attempt(name, [&] { std::ranges::copy(functions.findAll(name), std::inserter(nodes, nodes.end())); });
        }
    };

    ViewOptions options = view.plain;
    addFunctions(view.roots, options.roots);
    sortUnique(options.roots);
    for (const auto& [names, nodes] : functionSets)
        addFunctions(view.*names, options.*nodes);
    const Blocks blocks = blocksFor(view, graph, options.grouping);
    for (const auto& [names, ids] : blockSets) {
        for (const std::string& name : view.*names)
            attempt(name, [&] {
                std::ranges::copy(findBlocks(blocks, name), std::inserter(options.*ids, (options.*ids).end()));
            });
    }
    attempt(view.pathTo, [&] { options.pathTo = functions.find(view.pathTo); });
    attempt(view.hierarchy, [&] { options.hierarchy = findClass(graph, view.hierarchy); });
    attempt(view.run, [&] { options.run = findRun(program, view.run); });
    options.baseline = view.compare && program.baseline ? &program.baseline->counts : nullptr;
    return options;
}

NamedView nameView(const ViewOptions& options, const Program& program, const FunctionNames& functions)
{
    const auto nameOf = [&](NodeId node) { return functions.lastingNameOf(node); };
    NamedView view{.plain = options, .compare = options.baseline != nullptr || !program.baseline};
    std::ranges::transform(std::exchange(view.plain.roots, {}), std::back_inserter(view.roots), nameOf);
    for (const auto& [names, nodes] : functionSets)
        std::ranges::transform(std::exchange(view.plain.*nodes, {}), std::back_inserter(view.*names), nameOf);
    const Blocks blocks = blocksFor(options, program.graph, options.grouping);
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

} // namespace

Program load(const Sources& sources, const Job& job)
{
    Program program = load(sources.inputs, job, sources.baseline);
    return sources.foldTemplates ? foldTemplates(std::move(program)) : std::move(program);
}

ViewOptions resolve(const NamedView& view, const Program& program, Absent absent)
{
    return resolve(view, program, FunctionNames(program.graph), absent);
}

NamedView nameView(const ViewOptions& options, const Program& program)
{
    return nameView(options, program, FunctionNames(program.graph));
}

ViewOptions Carrier::carry(const ViewOptions& options) const
{
    return resolve(nameView(options, m_from, m_oldNames), m_to, m_newNames, Absent::Skip);
}

std::optional<NodeId> Carrier::carry(NodeId node) const
{
    const std::vector<NodeId> found = carry(ViewOptions{.roots = {node}}).roots;
    return found.empty() ? std::nullopt : std::optional(found.front());
}

} // namespace arcscope
