#include "app/cli/ReportOutput.h"

#include "core/json/JsonWriter.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope::cli {
namespace {

constexpr unsigned formatVersion = 1;

/// Writes one cell as one field or a few. The names of the extra ones start with the column's key.
struct Fields {
    JsonWriter& json;
    const Graph& graph;
    std::string key;

    void operator()(Blank /*blank*/) const {}
    void operator()(Unknown /*unknown*/) const { json.field(key, std::optional<bool>()); }
    void operator()(const std::string& text) const { json.field(key, text); }
    void operator()(std::uint64_t number) const { json.field(key, number); }
    void operator()(Count count) const { withBasis(count.value, count.basis); }
    void operator()(Cost cost) const { withBasis(cost.time.amount, cost.time.basis); }

    void operator()(Percentage share) const
    {
        withBasis(share.value, share.estimated ? Basis::Estimated : Basis::Derived);
    }

    void operator()(Difference change) const
    {
        const auto size = static_cast<double>(change.size());
        withBasis(change.after.value < change.before.value ? -size : size,
                  std::max({change.before.basis, change.after.basis, Basis::Derived}));
    }

    void operator()(Bytes bytes) const
    {
        json.field(key, bytes.value);
        json.field(key + "IsLowerBound", bytes.lowerBound);
    }

    void operator()(NodeId node) const
    {
        json.field(key, graph.nodes[node].qualifiedName);
        json.field(key + "Id", node);
    }

    void operator()(const Chain& chain) const
    {
        (*this)(chain.front());
        std::vector<std::string_view> names;
        for (const NodeId node : chain)
            names.push_back(graph.nodes[node].qualifiedName);
        json.field("chain", names);
    }

    void operator()(Position at) const
    {
        json.field("file", graph.files[at.file].path);
        json.field("line", at.line > 0 ? std::optional(at.line) : std::nullopt);
    }

    void operator()(const Readings& readings) const
    {
        json.records(key, readings, [&](const Reading& reading) {
            json.field("name", printable(reading.name));
            json.field("role", reading.role);
            json.field("value", reading.value);
        });
    }

    template <class Number> void withBasis(Number number, Basis basis) const
    {
        json.field(key, number);
        json.field(key + "Basis", nameOf(basis));
    }
};

void writeCells(JsonWriter& json, const Report& report, const ReportRow& row, const Graph& graph)
{
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const ReportColumn& column = report.columns[i];
        if (column.kind == ReportColumn::Kind::Place && std::holds_alternative<Unknown>(row.cells[i])) {
            for (const char* key : {"file", "line"})
                Fields{json, graph, key}(Unknown{});
        } else {
            std::visit(Fields{json, graph, std::string(column.key)}, row.cells[i]);
        }
    }
}

} // namespace

void writeReportJson(ReportKind kind, const Report& report, const Program& program, const ReportStyle& style,
                     const Sink& sink)
{
    JsonWriter json(sink);
    json.document([&] {
        json.field("format", "arcscope-report");
        json.field("version", formatVersion);
        json.field("kind", infoOf(kind).name);
        json.field("program", printable(program.name));
        json.field("headline", report.headline);
        for (const auto& fact : report.facts)
            std::visit([&](const auto& value) { json.field(fact.first, value); }, fact.second);
        json.field("notes", report.notes);
        json.field("complete", program.missing.empty());
        json.records("missing", program.missing, [&](const MissingInput& input) {
            json.field("name", printable(input.name));
            json.field("reason", printable(input.reason));
        });
        json.field("total", report.rows.size());
        const auto cells = [&](const ReportRow& row) { writeCells(json, report, row, program.graph); };
        const auto rows = std::span(report.rows).first(std::min(report.rows.size(), style.limit));
        json.records("rows", rows, [&](const ReportRow& row) {
            cells(row);
            if (!report.partsKey.empty())
                json.records(report.partsKey, row.parts, cells);
        });
    });
}

} // namespace arcscope::cli
