#include "core/merge/callgrind/Names.h"

#include "core/link/SourceFiles.h"
#include "core/names/Symbols.h"
#include "core/support/Parallel.h"

#include <boost/core/demangle.hpp>

namespace arcscope {
namespace {

using Nodes = std::vector<NodeId>;

/// Valgrind and the C++ library have the same demangler, so they spell names alike.
HashMap<std::string, Nodes> nodesByGnuName(const Graph& graph)
{
    IdVector<NodeId, std::vector<std::string>> names(graph.nodes.size());
    parallelFor(names.size(), [&](std::size_t index) {
        names.at(index).push_back(graph.nodes.at(index).qualifiedName);
        for (const std::string& symbol : graph.nodes.at(index).symbols) {
            if (symbol.starts_with("_Z"))
                names.at(index).push_back(boost::core::demangle(std::string(withoutCloneSuffix(symbol)).c_str()));
        }
    });
    HashMap<std::string, Nodes> nodes;
    for (const NodeId node : names.ids()) {
        for (std::string& name : names[node]) {
            if (Nodes& known = nodes[std::move(name)]; known.empty() || known.back() != node)
                known.push_back(node);
        }
    }
    return nodes;
}

std::optional<NodeId> choose(std::span<const NodeId> candidates, const callgrind::Context& function,
                             const MergeContext& context)
{
    const Graph& graph = context.graph();

    std::optional<NodeId> best;
    std::size_t most = 0;
    bool tie = false;
    for (const NodeId id : candidates) {
        const Node& node = graph.nodes[id];
        const bool placed = node.position && !function.file.empty();
        const std::size_t likeness = placed ? sharedTail(graph.files[node.position->file].location, function.file) : 0;
        // A library has static functions too, and an earlier run has told where each of its own lies.
        const bool isOwn = !node.native && !node.library && !context.wasAdded(id);
        if (node.abstract || (function.isInSystemLibrary() && isOwn && likeness == 0) ||
            (context.wasAdded(id) && placed && likeness == 0))
            continue;
        tie = best && likeness == most ? true : likeness > most ? false : tie;
        if (!best || likeness > most)
            std::tie(best, most) = std::pair(id, likeness);
    }
    return tie ? std::nullopt : best;
}

} // namespace

std::string_view functionIn(std::string_view name)
{
    name = name.substr(0, name.find(" [clone "));
    return name.find('(') == std::string_view::npos ? withoutCloneSuffix(name) : name.substr(0, name.find('@'));
}

IdVector<callgrind::ContextId, std::optional<NodeId>> matchContexts(const callgrind::Profile& profile,
                                                                    const MergeContext& context)
{
    std::optional<HashMap<std::string, Nodes>> demangled;
    IdVector<callgrind::ContextId, std::optional<NodeId>> nodes;
    for (const callgrind::Context& function : profile.contexts) {
        const std::string_view name = functionIn(function.name);
        std::span<const NodeId> candidates = context.nodesNamed(name);
        if (candidates.empty() && name.find_first_of("(:") != std::string_view::npos) {
            if (!demangled)
                demangled = nodesByGnuName(context.graph());
            if (const auto found = demangled->find(std::string(name)); found != demangled->end())
                candidates = found->second;
        }
        nodes.add(choose(candidates, function, context));
    }
    return nodes;
}

} // namespace arcscope
