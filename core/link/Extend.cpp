#include "core/link/Extend.h"

#include "core/link/Naming.h"
#include "core/link/SourceFiles.h"
#include "core/support/Parallel.h"

namespace arcscope {

std::vector<NodeId> addFunctions(Graph& graph, std::span<const OutsideFunction> functions)
{
    Naming naming(graph);
    HashMap<std::string, FileId> files;
    for (const FileId file : graph.files.ids())
        files.try_emplace(graph.files[file].location, file);

    std::vector<SourceName> names(functions.size());
    parallelFor(names.size(), [&](std::size_t index) {
        const std::string& symbol = functions[index].symbol;
        names[index] = symbol.find("::") != std::string::npos ? splitName(symbol) : demangle(canonicalSymbol(symbol));
    });

    std::vector<NodeId> ids;
    for (const OutsideFunction& function : functions) {
        ids.push_back(naming.addNode(std::move(names[ids.size()]), {}));
        Node& node = graph.nodes[ids.back()];
        node.symbols = {function.symbol};
        node.native = function.native;
        node.entry = !function.native && function.symbol == "main";
        if (function.file) {
            const auto [entry, isNew] = files.try_emplace(function.file->location);
            if (isNew)
                entry->second = graph.files.add(*function.file);
            node.position = {entry->second, function.line};
            node.library |= isSystemFile(function.file->location);
        }
    }
    graph.indexEdges();
    return ids;
}

} // namespace arcscope
