#pragma once

#include "core/graph/ControlFlow.h"
#include "core/paint/Picture.h"

namespace arcscope {

/// A function's basic blocks as a picture: a row for each, and below it a row for each named way out.
struct FlowPicture {
    std::shared_ptr<const Picture> picture;
    IdVector<NodeId, std::optional<Position>> lines; ///< of the picture's rows
};

FlowPicture drawFlow(const FunctionFlow& flow, const Node& function, const Job& job);

} // namespace arcscope
