#pragma once

#include "core/paint/Picture.h"

namespace arcscope {

/// The numbers of a picture, and the heat that follows from them.
class Figures {
public:
    Figures(const Counts& counts, const PictureOptions& options);

    Colouring colouring() const { return m_colouring; }
    bool neverRan(NodeId node) const;

    /// All but the heat.
    void describe(PictureRow& row) const;

    /// Gives rows, blocks and edges their heat, relative to the hottest in the view, and edges their labels.
    void heat(Picture& picture) const;

private:
    double sizeOf(NodeId node) const;
    std::string textOf(Time time) const;

    const Counts& m_counts;
    const Counts* m_baseline;
    Colouring m_colouring;
};

} // namespace arcscope
