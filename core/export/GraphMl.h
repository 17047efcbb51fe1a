#pragma once

#include "core/export/Excerpt.h"
#include "core/export/Xml.h"

// The parts that plain GraphML and yEd's dialect share.

namespace arcscope::graphml {

inline constexpr const char* xmlNamespace = "http://graphml.graphdrawing.org/xmlns";

void declareKeys(XmlWriter& xml);

// Each leaves its element open, with its data written, for the caller to add to and close.
void openGraph(XmlWriter& xml, const Excerpt& excerpt);
void openNode(XmlWriter& xml, const Excerpt& excerpt, NodeId node);
void openEdge(XmlWriter& xml, const Excerpt& excerpt, const ViewEdge& edge, std::size_t number);

} // namespace arcscope::graphml
