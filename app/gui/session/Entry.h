#pragma once

#include "app/gui/session/Document.h"

namespace arcscope {

/// One line of a list of functions.
struct Entry {
    enum class Kind : std::uint8_t { Function, Heading, Remark, HiddenLibrary };

    Kind kind = Kind::Function;
    std::optional<NodeId> node;
    std::string label;
    std::string detail; ///< "virtual, line 14"
    std::optional<Count> count;
    std::string note; ///< "measured", "70 %"
    int indent = 0;
};

/// A class or file, which must have members, counts the calls of them all, and its `node` is the first.
Entry entryOf(const Document& document, const Counts& counts, const Subject& subject);

} // namespace arcscope
