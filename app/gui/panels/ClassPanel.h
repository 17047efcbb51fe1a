#pragma once

class QWidget;

namespace arcscope {

class Session;

/// Every class, the busiest first. Choosing one shows its members with their calls.
QWidget* makeClassPanel(Session& session);

} // namespace arcscope
