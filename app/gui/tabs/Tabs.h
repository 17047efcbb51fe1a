#pragma once

class QWidget;

namespace arcscope {

class Commands;
class Session;

/// The tabs below the graph. Their actions go into the View menu.
QWidget* makeTabs(const Commands& commands);

QWidget* makeSourceTab(const Commands& commands);
QWidget* makeFlowTab(Session& session);
QWidget* makeValuesTab(Session& session);
QWidget* makeFindingsTab(Session& session);

} // namespace arcscope
