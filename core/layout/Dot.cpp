#include "core/layout/Dot.h"

#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <cmath>
#include <sstream>

namespace arcscope::layout {
namespace {

constexpr std::chrono::seconds timeLimit(120);
constexpr std::size_t mostPiecesAtFullEffort = 500;
constexpr double tallestCell = 30'000; // dot keeps lengths in 16 bits
constexpr double heaviestPiece = 100;  // and sums of weights in 32
constexpr double pointsPerInch = 72;

/// The text that dot reads. It holds numbers only, so dot needs no fonts and sees no name from the user's program.
class DotSource {
public:
    explicit DotSource(const Grid& grid) : m_grid(grid), m_ports(grid.cells.size())
    {
        for (const Cell& cell : grid.cells)
            m_scale = std::min(m_scale, tallestCell / cell.height);
        for (const Piece& piece : grid.pieces) {
            if (const int port = portAt(piece.from, piece.fromOffset))
                m_ports[piece.from].push_back(port);
            if (const int port = portAt(piece.to, piece.toOffset))
                m_ports[piece.to].push_back(port);
        }
        for (std::vector<int>& ports : m_ports)
            sortUnique(ports);
    }

    double scale() const { return m_scale; }

    std::string text() const
    {
        std::string text = "digraph { rankdir=LR; splines=none; nodesep=0.02;\n"
                           "node [shape=none, margin=0, label=\"\", width=0.1, height=0.01];\n";
        if (m_grid.pieces.size() > mostPiecesAtFullEffort)
            text += "nslimit=0.2; mclimit=0.1;\n";

        // A chain of empty nodes, one in each rank, holds the columns in their order.
        std::vector<std::string> ranks(m_grid.columns);
        for (const CellId cell : m_grid.cells.ids()) {
            text += node(cell);
            ranks[m_grid.cells[cell].column] += fmt::format(" c{}", indexOf(cell));
        }
        for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
            text += fmt::format("{{ rank=same; r{}{} }}\n", rank, ranks[rank]);
            if (rank > 0)
                text += fmt::format("r{} -> r{} [weight=0];\n", rank - 1, rank);
        }
        for (const Piece& piece : m_grid.pieces) {
            text += fmt::format("{} -> {} [weight={}];\n", end(piece.from, piece.fromOffset),
                                end(piece.to, piece.toOffset), std::lround(std::min(piece.weight, heaviestPiece)));
        }
        return text + "}\n";
    }

private:
    int scaled(double length) const { return static_cast<int>(std::lround(length * m_scale)); }

    /// 0 for the middle, which needs no port.
    int portAt(CellId cell, double offset) const
    {
        return scaled(offset) == scaled(m_grid.cells[cell].height / 2) ? 0 : scaled(offset);
    }

    std::string end(CellId cell, double offset) const
    {
        const int port = portAt(cell, offset);
        return port == 0 ? fmt::format("c{}", indexOf(cell)) : fmt::format("c{}:p{}", indexOf(cell), port);
    }

    /// Only a table can put ports at given heights: each is a cell one point high, between spacers.
    std::string node(CellId cell) const
    {
        const int height = scaled(m_grid.cells[cell].height);
        if (m_ports[cell].empty())
            return fmt::format("c{} [fixedsize=true, height={:.4f}];\n", indexOf(cell), height / pointsPerInch);

        std::string rows;
        int filled = 0;
        const auto fillTo = [&](int bottom, const std::string& attributes) {
            if (bottom > filled)
                rows += fmt::format(R"(<tr><td width="8" height="{}"{}></td></tr>)", bottom - filled, attributes);
            filled = std::max(filled, bottom);
        };
        for (const int port : m_ports[cell]) {
            fillTo(port - 1, "");
            fillTo(port, fmt::format(R"( port="p{}")", port));
        }
        fillTo(height, "");
        return fmt::format(R"(c{} [label=<<table border="0" cellspacing="0" cellpadding="0">{}</table>>];)"
                           "\n",
                           indexOf(cell), rows);
    }

    const Grid& m_grid;
    IdVector<CellId, std::vector<int>> m_ports;
    double m_scale = 1;
};

} // namespace

Tops arrangeWithDot(const Grid& grid, const std::stop_token& stop)
{
    const DotSource source(grid);
    const std::string text = source.text();
    const Outcome outcome = runProcess(
        {.arguments = {installedPart("arcscope-dot").string()}, .input = text, .timeLimit = timeLimit}, stop);
    if (outcome.timedOut) {
        throw Error(fmt::format("Graphviz did not lay this view out in {} seconds. Choose a root, or a smaller depth.",
                                timeLimit.count()));
    }

    // The cells were declared first, so their lines come first.
    std::istringstream middles(outcome.output);
    Tops tops;
    for (const Cell& cell : grid.cells) {
        double upwards = 0;
        middles >> upwards;
        tops.add(std::round(-upwards / source.scale() - cell.height / 2));
    }
    if (!outcome.succeeded() || !middles) {
        const std::string cause = outcome.errors.substr(0, outcome.errors.find('\n'));
        throw Error(fmt::format("Graphviz failed to lay this view out ({}). Choose another root, depth or grouping.",
                                cause.empty() ? "it crashed" : printable(cause)));
    }
    return tops;
}

} // namespace arcscope::layout
