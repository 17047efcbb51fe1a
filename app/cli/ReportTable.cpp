#include "app/cli/ReportOutput.h"

#include "core/report/Cells.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace arcscope::cli {
namespace {

using Kind = ReportColumn::Kind;

constexpr std::size_t roomForNames = 96;
constexpr std::size_t shortestName = 40;
constexpr std::size_t longestName = 72;
constexpr unsigned deepestIndent = 24;

struct Field {
    std::string text;
    std::size_t width = 0; ///< in cells of a terminal
};

/// What a terminal would obey and not show, such as a C1 control, becomes U+FFFD.
Field fieldOf(std::string text)
{
    using namespace llvm::sys::unicode;
    if (const int width = columnWidthUTF8(text); width >= 0)
        return {std::move(text), static_cast<std::size_t>(width)};
    Field field;
    const std::string valid = printable(text);
    for (std::string_view rest = valid; !rest.empty();) {
        const std::string_view letter = rest.substr(0, llvm::getNumBytesForUTF8(rest.front()));
        const int width = columnWidthUTF8(letter);
        field.text += width < 0 ? "\uFFFD" : letter;
        field.width += width < 0 ? 1 : width;
        rest.remove_prefix(letter.size());
    }
    return field;
}

class Table {
public:
    Table(const Report& report, const Graph& graph, const ReportStyle& style)
        : m_columns(report.columns), m_graph(graph), m_widths(m_columns.size())
    {
        const auto names = std::max<std::size_t>(std::ranges::count(m_columns, Kind::Name, &ReportColumn::kind), 1);
        m_nameLimit = style.wide ? std::string::npos : std::clamp(roomForNames / names, shortestName, longestName);

        std::vector<Field>& titles = m_lines.emplace_back();
        for (const ReportColumn& column : m_columns)
            titles.push_back(fieldOf(std::string(column.title)));
        addRows(report.rows, style.limit, 0);
        parallelFor(m_unfilled.size(), [this](std::size_t index) { fill(m_unfilled[index]); });
        for (const Unfilled& row : m_unfilled) {
            for (std::size_t i = 0; i < m_widths.size(); ++i)
                m_widths[i] = std::max(m_widths[i], m_lines[row.line][i].width);
        }
        for (std::size_t i = 0; i < m_widths.size(); ++i)
            m_widths[i] = m_widths[i] == 0 ? 0 : std::max(m_widths[i], m_lines.front()[i].width);
    }

    void write(const Sink& sink) const
    {
        for (const std::vector<Field>& fields : m_lines) {
            std::string line = fields.size() == 1 ? fields.front().text : std::string();
            for (std::size_t i = 0; i < fields.size() && fields.size() > 1; ++i) {
                if (m_widths[i] == 0)
                    continue;
                const std::string padding(m_widths[i] - fields[i].width, ' ');
                line += m_columns[i].kind == Kind::Number ? padding + fields[i].text : fields[i].text + padding;
                line += "  ";
            }
            line.erase(line.find_last_not_of(' ') + 1);
            sink(line + '\n');
        }
    }

private:
    struct Unfilled {
        const ReportRow* row = nullptr;
        unsigned indent = 0;
        std::size_t line = 0;
    };
    void addRows(std::span<const ReportRow> rows, std::size_t limit, unsigned level)
    {
        for (const ReportRow& row : rows.first(std::min(rows.size(), limit))) {
            m_unfilled.push_back({&row, row.indent + level, m_lines.size()});
            m_lines.emplace_back(m_columns.size());
            addRows(row.parts, limit, level + 1);
        }
        if (rows.size() > limit) {
            const std::string advice = level == 0 ? " more; --limit 0 prints all" : " more";
            m_lines.push_back({{std::string(2UL * level, ' ') + "… and " + withCommas(rows.size() - limit) + advice}});
        }
    }

    void fill(const Unfilled& unfilled)
    {
        const ReportRow& row = *unfilled.row;
        const unsigned indent = unfilled.indent;
        const std::size_t indented = std::ranges::find(m_columns, Kind::Name, &ReportColumn::kind) - m_columns.begin();
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (m_columns[i].title.empty())
                continue;
            std::string text = textOf(row.cells[i], m_graph, m_nameLimit);
            if (i == indented && indent > deepestIndent)
                text.insert(0, "[" + std::to_string(indent) + "] ");
            if (i == indented)
                text.insert(0, 2UL * std::min(indent, deepestIndent), ' ');
            m_lines[unfilled.line][i] = fieldOf(std::move(text));
        }
    }

    const std::vector<ReportColumn>& m_columns;
    const Graph& m_graph;
    std::size_t m_nameLimit = 0;
    std::vector<Unfilled> m_unfilled;
    std::vector<std::size_t> m_widths;       ///< 0 for a column with nothing to show
    std::vector<std::vector<Field>> m_lines; ///< a line of one field spans the table
};

} // namespace

void writeTable(const Report& report, const Graph& graph, const ReportStyle& style, const Sink& sink)
{
    sink(fieldOf(report.headline).text + '\n');
    if (!report.rows.empty()) {
        sink("\n");
        Table(report, graph, style).write(sink);
    }
    if (!report.notes.empty())
        sink("\n");
    for (const std::string& note : report.notes)
        sink(fieldOf(note).text + '\n');
}

} // namespace arcscope::cli
