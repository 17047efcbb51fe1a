#include "core/report/Cells.h"

#include "core/names/ShortName.h"
#include "core/support/Text.h"

#include <fmt/format.h>

#include <cmath>

namespace arcscope {
namespace {

std::string marked(bool estimated, const std::string& number)
{
    return estimated ? '~' + number : number;
}

struct Wording {
    const Graph& graph;
    std::size_t nameLimit;

    std::string operator()(Blank /*blank*/) const { return {}; }
    std::string operator()(Unknown /*unknown*/) const { return "–"; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(std::uint64_t number) const { return withCommas(number); }
    std::string operator()(Count count) const
    {
        return marked(count.basis == Basis::Estimated, withCommas(count.value));
    }
    std::string operator()(Bytes bytes) const { return (bytes.lowerBound ? "≥ " : "") + withCommas(bytes.value); }
    std::string operator()(NodeId node) const { return shortName(graph.nodes[node].qualifiedName, nameLimit); }

    std::string operator()(Percentage share) const
    {
        return marked(share.estimated, fmt::format("{:.1f} %", share.value));
    }

    std::string operator()(Cost cost) const
    {
        const double amount = cost.time.amount;
        const bool brief = amount > 0 && amount < 0.01;
        return marked(cost.time.basis == Basis::Estimated,
                      !cost.inSeconds ? withCommas(static_cast<std::uint64_t>(std::round(amount)))
                      : brief         ? fmt::format("{:.3g} ms", 1000 * amount)
                                      : fmt::format("{:.2f} s", amount));
    }

    std::string operator()(Difference change) const
    {
        const auto [before, after] = std::pair(change.before.value, change.after.value);
        const std::string sign = after > before ? "+" : after < before ? "-" : "";
        return marked(std::max(change.before.basis, change.after.basis) == Basis::Estimated,
                      sign + withCommas(change.size()));
    }

    std::string operator()(Position at) const
    {
        const std::string& path = graph.files[at.file].path;
        const bool whole = nameLimit == std::string::npos || path.size() <= nameLimit / 2;
        return withLine(whole ? path : path.substr(path.rfind('/') + 1), at.line);
    }

    std::string operator()(const Chain& chain) const
    {
        constexpr std::string_view arrow = " → ";
        std::string text;
        for (std::size_t i = 0; i < chain.size(); ++i) {
            const std::string name = bareName(graph.nodes[chain[i]].qualifiedName);
            if (i > 0 && text.size() + arrow.size() + name.size() > nameLimit)
                return text.append(arrow).append("…");
            text.append(i > 0 ? arrow : "").append(shortName(name, nameLimit));
        }
        return text;
    }

    std::string operator()(const Readings& readings) const
    {
        std::string text;
        for (const Reading& reading : readings)
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", printable(reading.name), reading.value);
        return text;
    }
};

} // namespace

Cell costOf(const std::optional<Time>& time, const Counts& counts)
{
    return time ? Cell(Cost{*time, counts.inSeconds()}) : Unknown{};
}

Cell differenceOf(std::optional<Count> before, std::optional<Count> after)
{
    return before && after ? Cell(Difference{*before, *after}) : Unknown{};
}

std::string textOf(const Cell& cell, const Graph& graph, std::size_t nameLimit)
{
    return std::visit(Wording{graph, nameLimit}, cell);
}

} // namespace arcscope
