#pragma once

class QWidget;

namespace arcscope {

class FileActions;
class Session;

/// What the window shows while nothing is open: how to get bitcode, and ways to open some.
QWidget* makeWelcomePage(const Session& session, const FileActions& files);

} // namespace arcscope
