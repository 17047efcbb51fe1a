#pragma once

#include "core/graph/Program.h"
#include "core/select/View.h"

#include <variant>

// Findings about a program, as tables. The command line prints them and the window lists them.

namespace arcscope {

enum class ReportKind : std::uint8_t {
    Summary,
    Hottest,
    Arcs,
    Cycles,
    Unreachable,
    NeverRan,
    SingleTarget,
    Unexplained,
    Unresolved,
    Changes,
    Stack,
    Edges,
    Trace,
    Path,
};

struct Percentage {
    double value = 0;
    bool estimated = false;
};

/// The difference between two counts.
struct Difference {
    Count before;
    Count after;

    std::uint64_t size() const { return std::max(before.value, after.value) - std::min(before.value, after.value); }
};

struct Bytes {
    std::uint64_t value = 0;
    bool lowerBound = false;
};

/// Functions that call each other in this order.
using Chain = std::vector<NodeId>;

/// A traced variable and what it held.
struct Reading {
    std::string_view name; ///< lives as long as the program
    std::string_view role; ///< "argument", "computed" or "result"
    std::string value;
};

using Readings = std::vector<Reading>;

/// What a run spent.
struct Cost {
    Time time;
    bool inSeconds = true; ///< or else in events
};

/// A cell that does not apply to its row.
struct Blank {};

/// A value that applies, but that the inputs do not tell.
struct Unknown {};

using Cell = std::variant<Blank, Unknown, std::string, std::uint64_t, Count, Cost, Percentage, Difference, Bytes,
                          NodeId, Chain, Position, Readings>;

struct ReportColumn {
    enum class Kind : std::uint8_t { Name, Number, Place, Text };

    std::string_view key;   ///< in JSON
    std::string_view title; ///< for people; empty for a column that they see in another form
    Kind kind = Kind::Text;
};

struct ReportRow {
    std::vector<Cell> cells;      ///< one for each column, or fewer if the last are blank
    std::optional<NodeId> node;   ///< the function that shows it best
    std::optional<Position> site; ///< the line that it is about, where that is not the function's first
    unsigned indent = 0;          ///< of the first name
    std::vector<ReportRow> parts; ///< such as the members of a cycle; they have none themselves
};

using Fact = std::variant<bool, std::uint64_t, std::string>;

struct Report {
    std::string headline; ///< the answer, in one line
    std::vector<ReportColumn> columns;
    std::vector<ReportRow> rows;                          ///< those that matter most come first
    std::string_view partsKey;                            ///< what JSON calls the parts of a row
    std::vector<std::pair<std::string_view, Fact>> facts; ///< for scripts: what the headline and notes say in words
    std::vector<std::string> notes;                       ///< what is left out, and how far the rows can be trusted
};

/// What a report is about.
struct ReportSubject {
    const Program& program;
    const Counts& counts; ///< the sum of `runs`
    std::vector<const Run*> runs;
    ViewOptions view;
};

/// With the runs that the view shows.
ReportSubject subjectOf(const Program& program, ViewOptions view = {});

struct ReportInfo {
    ReportKind kind{};
    std::string_view name;  ///< as the command line takes it
    std::string_view title; ///< for people
    bool ranking = false;   ///< its first rows say enough
};

/// Every report, in the order in which to offer them.
std::span<const ReportInfo> reportKinds();
const ReportInfo& infoOf(ReportKind kind);

/// Throws Error, with the way to get them, when the subject lacks the data that the report needs.
Report makeReport(ReportKind kind, const ReportSubject& subject);

} // namespace arcscope
