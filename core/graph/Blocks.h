#pragma once

#include "core/graph/Graph.h"

namespace arcscope {

enum class BlockId : std::uint32_t {};

/// `Class` puts a free function in its namespace, or failing that in its file.
enum class Grouping : std::uint8_t { Class, Namespace, File, Module, None };

enum class BlockKind : std::uint8_t { Class, Struct, Namespace, File, Module, Function, Other };

struct Block {
    std::string name;    ///< "geo::Square", "src/report.cpp"
    std::string title;   ///< "Square", "report.cpp"
    std::string context; ///< the namespace or folder around it: "geo", "src"; may be empty
    BlockKind kind = BlockKind::Other;
    std::vector<NodeId> nodes; ///< sorted
};

/// Each node is in exactly one block.
struct Blocks {
    IdVector<BlockId, Block> blocks;
    IdVector<NodeId, BlockId> blockOf;
};

Blocks groupNodes(const Graph& graph, Grouping grouping);

std::string_view nameOf(Grouping grouping);
std::string_view nameOf(BlockKind kind);

} // namespace arcscope
