#pragma once

// Groups of actions that need no state of their own. Each is defined in the file of its name.

namespace arcscope {

class Canvas;
class Commands;

/// Back, forward and search.
void addNavigationActions(const Commands& commands);

/// Zoom, folding, what applies to the selection, and the canvas's context menu.
void addCanvasActions(const Commands& commands, Canvas& canvas);

/// Depths, grouping and the standard library.
void addOptionActions(const Commands& commands);

/// Paths, hierarchies, and adding to or hiding from the view.
void addExploreActions(const Commands& commands, Canvas& canvas);

/// Filters by name, path and count, and the list of what is hidden.
void addFilterActions(const Commands& commands);

/// Runs, the baseline and colours.
void addRunActions(const Commands& commands);

void addRecentActions(const Commands& commands);
/// Reloading when an input changes.
void addReloadActions(const Commands& commands);

void addThemeActions(const Commands& commands);

void addExportActions(const Commands& commands);

/// Close, quit and help.
void addWindowActions(const Commands& commands);

} // namespace arcscope
