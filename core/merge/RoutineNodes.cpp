#include "core/merge/RoutineNodes.h"

#include "core/names/Symbols.h"
#include "core/support/Text.h"

#include <algorithm>
#include <map>

namespace arcscope {
namespace {

std::string_view fileName(std::string_view path)
{
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view extension(std::string_view name)
{
    return name.substr(name.rfind('.') + 1);
}

std::string_view sourceOf(const Graph& graph, NodeId id)
{
    const Node& node = graph.nodes[id];
    if (node.position)
        return graph.files[node.position->file].location;
    return node.module ? std::string_view(graph.modules[*node.module].name) : std::string_view();
}

/// The name with each closure or unnamed type spelled "$": clang writes `$_0` where GCC writes `'lambda'(int)`.
std::string withoutClosureNames(std::string_view name)
{
    std::string plain;
    for (std::size_t at = 0; at < name.size();) {
        const std::string_view rest = name.substr(at);
        if (rest.starts_with("$_")) {
            at = name.find_first_not_of("0123456789", at + 2);
        } else if (rest.starts_with("'lambda") || rest.starts_with("'unnamed")) {
            at = std::min(name.find('\'', at + 1), name.size()) + 1;
            for (int depth = 0; at < name.size() && (depth > 0 || name[at] == '('); ++at)
                depth += static_cast<int>(name[at] == '(') - static_cast<int>(name[at] == ')');
        } else {
            plain += name[at++];
            continue;
        }
        plain += '$';
    }
    return plain;
}

} // namespace

bool isClone(const Routine& routine)
{
    return std::ranges::all_of(routine.symbols,
                               [](std::string_view symbol) { return withoutCloneSuffix(symbol) != symbol; });
}

bool isFragment(const Routine& routine)
{
    return std::ranges::all_of(routine.symbols, [](std::string_view symbol) {
        const std::string_view suffix = symbol.substr(withoutCloneSuffix(symbol).size());
        return suffix.find(".part") != std::string_view::npos || suffix.find(".cold") != std::string_view::npos;
    });
}

bool isThunk(const Routine& routine)
{
    return std::ranges::all_of(routine.symbols, [](std::string_view symbol) { return isThunk(symbol); });
}

bool isDefinedAt(const Graph& graph, NodeId node, const SourcePlace& place)
{
    const std::optional<Position>& position = graph.nodes[node].position;
    return position && position->line == place.line && fileName(sourceOf(graph, node)) == fileName(place.file);
}

RoutineNodes::RoutineNodes(const Executable& executable, DebugInfo& debugInfo, MergeContext& context)
    : m_executable(executable), m_debugInfo(debugInfo), m_context(context), m_nodes(executable.routines().size())
{
    std::vector<RoutineId> ambiguous;
    for (const RoutineId id : executable.routines().ids()) {
        const Routine& routine = executable.routines()[id];
        m_units.insert(fileName(routine.unit));
        if (!routine.unit.empty() && context.nodesNamed(routine.name()).size() > 1)
            ambiguous.push_back(id);
    }
    debugInfo.expectDefinitions(ambiguous);
    // Local routines go first, since a global one names no file and can only take the node that is left.
    for (const bool local : {true, false}) {
        for (const RoutineId id : executable.routines().ids()) {
            const Routine& routine = executable.routines()[id];
            if (routine.unit.empty() == local)
                continue;
            for (const std::string_view symbol : routine.symbols) {
                if (const auto node = choose(context.nodesNamed(symbol), routine))
                    assign(id, *node);
            }
        }
    }
}

std::optional<NodeId> RoutineNodes::choose(std::span<const NodeId> candidates, const Routine& routine)
{
    const Graph& graph = m_context.graph();
    const std::string_view unit = fileName(routine.unit);
    std::vector<NodeId> fitting;
    for (const NodeId node : candidates) {
        const std::string_view file = fileName(sourceOf(graph, node));
        // Without debug information, a header's function is listed under any module that uses it.
        const bool placed = graph.nodes[node].position || candidates.size() > 1;
        const bool elsewhere =
            placed && !unit.empty() && file != unit && extension(file) == extension(unit) && m_units.contains(file);
        if (!elsewhere && !graph.nodes[node].abstract)
            fitting.push_back(node);
    }
    if (fitting.size() <= 1)
        return fitting.empty() ? std::nullopt : std::optional(fitting.front());

    const std::optional<SourcePlace> place = m_debugInfo.definitionOf(routine);
    const auto likeness = [&](NodeId node) {
        const std::optional<ModuleId> module = graph.nodes[node].module;
        const bool takenByLocal =
            unit.empty() && std::ranges::any_of(routinesOf(node), [&](RoutineId other) {
                return !m_executable.routines()[other].unit.empty() && !isClone(m_executable.routines()[other]);
            });
        return std::tuple(sharedTail(sourceOf(graph, node), place ? place->file : routine.unit),
                          place && isDefinedAt(graph, node, *place),
                          module ? sharedTail(graph.modules[*module].name, routine.unit) : 0, !takenByLocal);
    };
    const NodeId best = std::ranges::max(fitting, {}, likeness);
    return std::ranges::count(fitting, likeness(best), likeness) == 1 ? std::optional(best) : std::nullopt;
}

void RoutineNodes::assign(RoutineId routine, NodeId node)
{
    if (std::ranges::find(m_nodes[routine], node) != m_nodes[routine].end())
        return;
    m_nodes[routine].push_back(node);
    m_routines.resize(m_context.graph().nodes.size());
    m_routines[node].push_back(routine);
}

void RoutineNodes::matchByName(std::span<const RoutineId> routines)
{
    const Graph& graph = m_context.graph();
    HashMap<std::string, std::vector<NodeId>> spare;
    for (const NodeId id : graph.nodes.ids()) {
        if (routinesOf(id).empty() && !graph.nodes[id].abstract && !graph.nodes[id].native)
            spare[withoutClosureNames(graph.nodes[id].qualifiedName)].push_back(id);
    }
    std::map<NodeId, std::vector<RoutineId>> claims;
    for (const RoutineId id : routines) {
        if (nodeOf(id) || spare.empty())
            continue;
        const Routine& routine = m_executable.routines()[id];
        const auto found =
            spare.find(withoutClosureNames(demangle(canonicalSymbol(routine.symbols.front())).qualified));
        if (found == spare.end())
            continue;
        if (const auto node = choose(found->second, routine))
            claims[*node].push_back(id);
    }
    const auto function = [this](RoutineId id) { return canonicalSymbol(m_executable.routines()[id].symbols.front()); };
    for (const auto& [node, claimants] : claims) {
        if (std::ranges::adjacent_find(claimants, std::not_equal_to(), function) != claimants.end())
            continue;
        for (const RoutineId id : claimants)
            assign(id, node);
    }
}

void RoutineNodes::addMissing(std::span<const RoutineId> routines, bool native)
{
    std::vector<RoutineId> missing;
    std::ranges::copy_if(routines, std::back_inserter(missing), [this](RoutineId id) { return !nodeOf(id); });
    std::ranges::sort(missing, {},
                      [this](RoutineId id) { return std::pair(isClone(m_executable.routines()[id]), id); });

    m_debugInfo.expectDefinitions(missing);
    std::vector<OutsideFunction> functions;
    std::vector<std::size_t> functionOf;
    HashMap<std::pair<std::string, std::string>, std::size_t> bySymbolAndFile;
    for (const RoutineId id : missing) {
        const Routine& routine = m_executable.routines()[id];
        const std::string_view symbol = withoutCloneSuffix(routine.name());
        const SourcePlace place = m_debugInfo.definitionOf(routine).value_or(SourcePlace{std::string(routine.unit)});
        std::pair key(canonicalSymbol(symbol), place.file);
        // A clone is local even where its function is global.
        if (isClone(routine) && !bySymbolAndFile.contains(key) && bySymbolAndFile.contains({key.first, ""}))
            key.second.clear();
        const auto [known, isNew] = bySymbolAndFile.try_emplace(std::move(key), functions.size());
        functionOf.push_back(known->second);
        if (isNew) {
            functions.push_back(
                {isThunk(symbol) ? canonicalSymbol(symbol) : std::string(symbol), {}, place.line, native});
            if (!place.file.empty())
                functions.back().file = SourceFile{printable(place.file), place.file};
        }
    }
    const std::vector<NodeId> added = m_context.addFunctions(functions);
    for (std::size_t i = 0; i < missing.size(); ++i)
        assign(missing[i], added[functionOf[i]]);
}

std::optional<NodeId> RoutineNodes::nodeOf(RoutineId routine) const
{
    return m_nodes[routine].empty() ? std::nullopt : std::optional(m_nodes[routine].front());
}

std::span<const RoutineId> RoutineNodes::routinesOf(NodeId node) const
{
    return m_routines.has(node) ? m_routines[node] : std::span<const RoutineId>();
}

bool RoutineNodes::continues(RoutineId from, RoutineId to) const
{
    if (from == to || std::ranges::find_first_of(m_nodes[from], m_nodes[to]) == m_nodes[from].end())
        return false;
    const Routine& first = m_executable.routines()[from];
    const Routine& second = m_executable.routines()[to];
    if (isThunk(first) || isThunk(second))
        return isThunk(first);
    // Variants hand over in the order of their digits: D0, D1, D2.
    const std::string_view before = withoutCloneSuffix(first.symbols.back());
    const std::string_view after = withoutCloneSuffix(second.symbols.back());
    return before == after ? isFragment(second) : before < after && canonicalSymbol(before) == canonicalSymbol(after);
}

} // namespace arcscope
