#pragma once

#include "core/export/Excerpt.h"

// What GraphML, IGV XML and DOT say about the graph, a node and an edge: flat values under the JSON export's names.

namespace arcscope {

enum class ValueType : std::uint8_t { String, Boolean, Long, Double };

template <class... Subject> struct Property {
    const char* name = nullptr;
    ValueType type = ValueType::String;
    std::string (*valueOf)(const Excerpt&, const Subject&...) = nullptr; ///< empty when unknown
};

std::span<const Property<>> graphProperties();
std::span<const Property<NodeId>> nodeProperties();
std::span<const Property<ViewEdge>> edgeProperties();

/// "n7", for formats whose ids cannot be numbers.
std::string idOf(NodeId node);

/// "1,234", or "~1,234" for an estimate.
std::string captionOf(const Count& count);

/// A name short enough to be drawn.
std::string captionOf(std::string_view name);

} // namespace arcscope
