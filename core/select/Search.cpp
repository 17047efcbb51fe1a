#include "core/select/Search.h"

#include "core/names/ShortName.h"
#include "core/support/Parallel.h"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace arcscope {
namespace {

// What a word scores by where it is found.
constexpr int asName = 100;
constexpr int asNameStart = 80;
constexpr int asScopeStart = 60;
constexpr int inName = 55;
constexpr int inScope = 45;
constexpr int asLetters = 30; // less the gaps between them
constexpr int inArguments = 5;
constexpr int foreignPenalty = 30;

/// Beyond this, a name is template arguments that nobody searches for.
constexpr std::size_t longestName = 400;

void appendLowerCase(std::string& text, std::string_view more)
{
    const auto start = std::ssize(text);
    text += more;
    std::transform(text.begin() + start, text.end(), text.begin() + start,
                   [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; });
}

std::uint64_t lettersOf(std::string_view text)
{
    std::uint64_t letters = 0;
    for (const char letter : text)
        letters |= std::uint64_t{1} << (static_cast<unsigned char>(letter) % 61);
    return letters;
}

bool holds(std::string_view text, std::string_view word)
{
    return memmem(text.data(), text.size(), word.data(), word.size()) != nullptr;
}

/// In how many more runs than one the word's letters occur in order, looking from the end, where the name is.
std::optional<int> gapsIn(std::string_view text, std::string_view word)
{
    int gaps = -1;
    bool inRun = false;
    for (; !word.empty() && !text.empty(); text.remove_suffix(1)) {
        const bool same = text.back() == word.back();
        gaps += same && !inRun ? 1 : 0;
        inRun = same;
        word.remove_suffix(same ? 1 : 0);
    }
    return word.empty() ? std::optional(gaps) : std::nullopt;
}

} // namespace

FunctionSearch::FunctionSearch(const Graph& graph, const Counts& counts)
{
    const auto isForeign = [&](NodeId id) { return graph.nodes[id].library || graph.nodes[id].native; };
    std::vector<std::tuple<bool, std::uint64_t, std::size_t, NodeId>> order;
    for (const NodeId id : graph.nodes.ids())
        order.emplace_back(isForeign(id), ~counts.of(id).value_or(Count{}).value, graph.nodes[id].name().size(), id);
    std::ranges::sort(order);

    // A class or file ranks as its best function does.
    IdVector<ScopeId, bool> knownScopes(graph.scopes.size());
    IdVector<FileId, bool> knownFiles(graph.files.size());
    for (const auto& [foreign, rarity, length, id] : order) {
        const Node& node = graph.nodes[id];
        if (const Scope* owner = classOf(graph, node); owner && !knownScopes[*node.scope]) {
            knownScopes[*node.scope] = true;
            add(*node.scope, bareName(owner->qualifiedName), {}, foreign);
        }
        if (node.position && !knownFiles[node.position->file]) {
            const std::string_view path = graph.files[node.position->file].path;
            knownFiles[node.position->file] = true;
            add(node.position->file, path.substr(path.rfind('/') + 1), path, foreign);
        }
    }
    m_firstFunction = m_entries.size();
    for (const auto& [foreign, rarity, length, id] : order)
        add(id, bareName(graph.nodes[id].qualifiedName), graph.nodes[id].qualifiedName, foreign);
}

void FunctionSearch::add(Subject subject, std::string_view bare, std::string_view whole, bool foreign)
{
    const auto here = [&] { return static_cast<std::uint32_t>(m_text.size()); };
    const std::size_t scopeEnd = bare.rfind("::");
    Entry entry{.subject = subject, .start = here(), .foreign = foreign};
    entry.nameStart = here() + static_cast<std::uint32_t>(scopeEnd == std::string::npos ? 0 : scopeEnd + 2);
    appendLowerCase(m_text, bare);
    entry.bareLetters = lettersOf(std::string_view(m_text).substr(entry.start));
    entry.fullStart = here();
    appendLowerCase(m_text, whole.substr(0, longestName));
    entry.fullLetters = lettersOf(std::string_view(m_text).substr(entry.fullStart));
    entry.end = here();
    m_entries.push_back(entry);
}

std::optional<int> FunctionSearch::score(const Entry& entry, std::string_view word, std::uint64_t letters,
                                         bool inFull) const
{
    const auto part = [&](std::uint32_t start, std::uint32_t end) {
        return std::string_view(m_text.data() + start, end - start);
    };
    if ((entry.bareLetters & letters) == letters) {
        const std::string_view bare = part(entry.start, entry.fullStart);
        const std::string_view name = part(entry.nameStart, entry.fullStart);
        if (const std::size_t at = bare.rfind(word); at != std::string_view::npos) {
            const bool startsPart = at == 0 || bare[at - 1] == ':';
            const bool reachesName = at + word.size() > bare.size() - name.size();
            if (startsPart && at + word.size() == bare.size())
                return asName;
            if (name.starts_with(word) || (startsPart && reachesName))
                return asNameStart;
            return startsPart ? asScopeStart : reachesName ? inName : inScope;
        }
        if (const std::optional<int> gaps = gapsIn(bare, word))
            return std::max(inArguments + 1, asLetters - 3 * *gaps);
    }
    if (inFull && (entry.fullLetters & letters) == letters && holds(part(entry.fullStart, entry.end), word))
        return inArguments;
    return std::nullopt;
}

std::vector<NodeId> FunctionSearch::find(std::string_view query, std::size_t limit) const
{
    std::vector<NodeId> nodes;
    for (const Subject& subject : best(query, limit, m_firstFunction))
        nodes.push_back(std::get<NodeId>(subject));
    return nodes;
}

std::vector<Subject> FunctionSearch::findSubjects(std::string_view query, std::size_t limit) const
{
    return best(query, limit, query.empty() ? m_firstFunction : 0);
}

std::vector<Subject> FunctionSearch::best(std::string_view query, std::size_t limit, std::size_t first) const
{
    std::string lowered;
    appendLowerCase(lowered, query);
    std::vector<std::pair<std::string_view, std::uint64_t>> words;
    for (std::string_view rest = lowered; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(rest.size(), word.size() + 1));
        if (!word.empty())
            words.emplace_back(word, lettersOf(word));
    }

    using Ranked = std::vector<std::pair<int, std::size_t>>; // the negated score, and the entry
    constexpr std::size_t stretch = 1 << 14;
    std::vector<Ranked> stretches((m_entries.size() - first) / stretch + 1);
    parallelFor(stretches.size(), [&](std::size_t part) {
        Ranked own;
        const std::size_t start = first + part * stretch;
        for (std::size_t index = start; index < std::min(m_entries.size(), start + stretch); ++index) {
            // A lone word in the arguments scores least, so there is no need to look once there are enough matches.
            const bool inFull = words.size() > 1 || own.size() < limit;
            std::optional<int> total = m_entries[index].foreign ? -foreignPenalty : 0;
            for (auto word = words.begin(); total && word != words.end(); ++word) {
                const std::optional<int> points = score(m_entries[index], word->first, word->second, inFull);
                total = points ? std::optional(*total + *points) : std::nullopt;
            }
            if (total)
                own.emplace_back(-*total, index);
        }
        stretches[part].resize(std::min(limit, own.size()));
        std::ranges::partial_sort_copy(own, stretches[part]);
    });
    Ranked ranked;
    for (const Ranked& some : stretches)
        ranked.insert(ranked.end(), some.begin(), some.end());
    std::vector<Subject> found(std::min(limit, ranked.size()));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(found));
    for (std::size_t place = 0; place < found.size(); ++place)
        found[place] = m_entries[ranked[place].second].subject;
    return found;
}

} // namespace arcscope
