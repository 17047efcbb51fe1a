#pragma once

namespace arcscope {

class Canvas;
class Session;

/// A canvas that shows the session's scene and hands the user's requests back to it.
Canvas* makeGraphPanel(Session& session);

} // namespace arcscope
