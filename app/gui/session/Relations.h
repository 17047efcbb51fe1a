#pragma once

#include "app/gui/session/Entry.h"

namespace arcscope {

/// Each function that can enter `node`, directly or through a slot, with the times that it did. Then the slots that
/// `node` fills. The most frequent come first.
std::vector<Entry> callersOf(const Document& document, const Counts& counts, NodeId node, bool showLibrary);

/// What fills `node`, if it is a slot. Then each call that it makes, with the targets of a dispatched one below it.
std::vector<Entry> calleesOf(const Document& document, const Counts& counts, NodeId node, bool showLibrary);

} // namespace arcscope
