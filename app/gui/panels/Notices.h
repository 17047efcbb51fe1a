#pragma once

class QWidget;

namespace arcscope {

class Session;

/// A bar with the message of the last request that failed. It is hidden until then.
QWidget* makeFailureBar(Session& session);

/// A bar with the missing inputs and warnings of what is open. It is hidden when there are none.
QWidget* makeWarningBar(Session& session);

/// Lists, in a dialog, what was read, what was not, and every warning.
void showLoadReport(const Session& session, QWidget* parent);

} // namespace arcscope
