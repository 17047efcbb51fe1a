#include "core/paint/Measure.h"

#include "core/names/ShortName.h"
#include "core/paint/Metrics.h"

#include <fmt/core.h>

#include <cmath>

namespace arcscope {
namespace {

using namespace metrics;

// In characters.
constexpr std::size_t rowLimit = 30;
constexpr std::size_t longRowLimit = 56;
constexpr std::size_t titleLimit = 30;
constexpr std::size_t tagLimit = 12;

constexpr double leastWidth = 104;

/// A long identifier may pass the limit, since its end is often what tells it from its neighbours.
std::string shortened(std::string_view name, std::size_t limit)
{
    constexpr std::size_t elisions = std::string_view("<.>(.)").size();
    constexpr std::size_t allowance = 16;
    if (name.size() <= limit)
        return std::string(name);
    return shortName(name, std::clamp(bareName(name).size() + elisions, limit, limit + allowance));
}

/// As much of the name as the block's title does not say.
std::string nameInBlock(const Graph& graph, const Node& node, const Block& block)
{
    if (block.kind == BlockKind::Function)
        return node.qualifiedName;
    const Scope* owner = classOf(graph, node);
    if (owner == nullptr || block.kind == BlockKind::Class || block.kind == BlockKind::Struct)
        return std::string(node.name());
    return fmt::format("{}::{}", owner->name, node.name());
}

/// Overloads and template instances get more room where shortening would make them look alike.
std::vector<std::string> labelsOf(const Graph& graph, const Block& block, std::span<const NodeId> rows)
{
    std::vector<std::string> labels;
    HashMap<std::string, std::size_t> uses;
    for (const NodeId node : rows) {
        labels.push_back(shortened(nameInBlock(graph, graph.nodes[node], block), rowLimit));
        ++uses[labels.back()];
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (uses[labels[i]] > 1)
            labels[i] = shortName(nameInBlock(graph, graph.nodes[rows[i]], block), longRowLimit);
    }
    return labels;
}

std::string placeOf(const Graph& graph, const Node& node)
{
    return node.position ? withLine(graph.files[node.position->file].path, node.position->line) : "";
}

std::string tagOf(const Block& block)
{
    if (block.kind == BlockKind::Other)
        return {};
    const bool scoped = block.kind == BlockKind::Class || block.kind == BlockKind::Struct;
    const std::string context = scoped ? bareName(block.context) : std::string();
    if (context.empty())
        return std::string(nameOf(block.kind));
    const auto last = context.rfind("::");
    return shortName(context.size() <= tagLimit || last == std::string::npos ? context : context.substr(last + 2),
                     tagLimit);
}

double widthNeeded(const PictureRow& row)
{
    return padding + widthOf(row.label, row.abstract ? Face::AbstractRow : Face::Row) +
           widthOf(marksOf(row), Face::Small) +
           (row.figure.empty() ? padding : textGap + pillWidth(row.figure) + pillPadding);
}

void stackRows(Picture& picture, PictureBlock& block, bool headed)
{
    double width = 0;
    if (headed)
        width = std::max(leastWidth, 2 * padding + foldMarkWidth + widthOf(block.title, Face::Title) + textGap +
                                         widthOf(block.tag, Face::Small));
    const bool hasMore = headed && !block.folded && block.moreRows > 0;
    if (hasMore)
        width = std::max(width, 2 * padding + widthOf(moreLabel(block.moreRows), Face::Number));
    for (const RowIndex row : block.rows)
        width = std::max(width, widthNeeded(picture.rows[row]));
    width = std::ceil(width);

    block.header = {0, 0, width, headed ? headerHeight : 0};
    const double inset = block.folded ? 0 : rowInset;
    double top = block.header.height + inset;
    for (const RowIndex row : block.rows) {
        picture.rows[row].rect = {0, top, width, rowHeight};
        top += rowHeight;
    }
    if (hasMore) {
        block.more = {0, top, width, moreHeight};
        top += moreHeight;
    }
    block.rect = {0, 0, width, top + inset};
}

} // namespace

void addBlock(Picture& picture, const Graph& graph, const Figures& figures, const Block& block, const ViewBlock& shown,
              const std::string& part, const SelfCalls& selfCalls)
{
    const auto index = static_cast<BlockIndex>(picture.blocks.size());
    const bool headed = block.kind != BlockKind::Function;
    const auto every = [&](auto test) { return !shown.rows.empty() && std::ranges::all_of(shown.rows, test); };
    PictureBlock drawn{
        .block = shown.block,
        .title = headed ? shortened(block.title, titleLimit) : std::string(),
        .tag = headed && part.empty() ? tagOf(block) : part,
        .name = block.name,
        .moreRows = shown.moreRows,
        .folded = shown.folded && headed,
        .abstract = every([&](NodeId node) { return graph.nodes[node].abstract; }),
        .native = every([&](NodeId node) { return graph.nodes[node].native; }),
        .neverRan = every([&](NodeId node) { return figures.neverRan(node); }),
    };

    if (drawn.folded) {
        drawn.moreRows += shown.rows.size();
        for (const NodeId node : shown.rows)
            picture.places[node] = {.part = Hit::Part::Header, .block = index};
    } else {
        auto labels = labelsOf(graph, block, shown.rows);
        for (std::size_t i = 0; i < shown.rows.size(); ++i) {
            const Node& node = graph.nodes[shown.rows[i]];
            const auto selfCall = selfCalls.find(shown.rows[i]);
            drawn.rows.push_back(picture.rows.add({
                .node = shown.rows[i],
                .block = index,
                .label = std::move(labels[i]),
                .name = node.qualifiedName,
                .place = placeOf(graph, node),

                .selfCall = selfCall == selfCalls.end() ? std::nullopt : std::optional(selfCall->second),
                .abstract = node.abstract,
                .native = node.native,
            }));
            figures.describe(picture.rows.back());
            picture.places[shown.rows[i]] = {.part = Hit::Part::Row, .block = index, .row = drawn.rows.back()};
        }
    }
    stackRows(picture, drawn, headed);
    picture.blocks.add(std::move(drawn));
}

} // namespace arcscope
