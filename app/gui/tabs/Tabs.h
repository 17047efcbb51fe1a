#pragma once

class QWidget;

namespace arcscope {

class Commands;
class Session;

/// The tabs below the graph: Source, Control flow, Values and Findings. Their actions go into the View menu.
QWidget* makeTabs(Session& session, const Commands& commands);

} // namespace arcscope
