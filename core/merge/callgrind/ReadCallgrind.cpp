#include "core/merge/callgrind/ReadCallgrind.h"

#include "core/binary/Decoder.h"
#include "core/merge/Routes.h"
#include "core/merge/RoutineNodes.h"
#include "core/merge/callgrind/Names.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

using callgrind::ContextId;

class CallgrindReader {
public:
    CallgrindReader(const FileContent& file, MergeContext& context)
        : m_file(file), m_context(context), m_profile(callgrind::parse(file)),
          m_nodes(matchContexts(m_profile, context))
    {
    }

    Observations read() &&
    {
        if (m_profile.contexts.empty())
            m_context.warn(m_file, "it holds no functions. Callgrind collected nothing in this part of the run.");
        findOwnObjects();
        for (const ContextId id : m_nodes.ids()) {
            // Start-up code, and the stubs that lead into libraries, are in no bitcode.
            const callgrind::Context& function = m_profile.contexts[id];
            const bool isOwn = (m_ownObjects.empty() || m_ownObjects.contains(function.object)) &&
                               std::isalpha(static_cast<unsigned char>(function.name.front())) &&
                               !function.name.ends_with("tm_clones") && function.name != "frame_dummy";
            m_seen.records += m_nodes[id] || isOwn ? 1 : 0;
            m_seen.matchedRecords += m_nodes[id] || (isOwn && !m_context.hasModules()) ? 1 : 0;
        }
        m_context.requireKinship(m_file, m_nodes, m_seen.records - m_seen.matchedRecords);
        addStrangers();
        m_seen.nodes.resize(m_context.graph().nodes.size());
        readCalls();
        readCosts();
        judgeAbsentCalls();
        return std::move(m_seen);
    }

private:
    void findOwnObjects()
    {
        for (const ContextId id : m_nodes.ids()) {
            const Node* node = m_nodes[id] ? &m_context.graph().nodes[*m_nodes[id]] : nullptr;
            if ((node && !node->native && !node->library) || m_profile.contexts[id].name == "main")
                m_ownObjects.insert(m_profile.contexts[id].object);
        }
    }

    void addStrangers()
    {
        std::vector<OutsideFunction> functions;
        HashMap<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> known;
        std::vector<std::pair<ContextId, std::size_t>> strangers;
        for (const ContextId id : m_nodes.ids()) {
            if (m_nodes[id])
                continue;
            const callgrind::Context& function = m_profile.contexts[id];
            const std::string_view name = functionIn(function.name);
            const auto [entry, isNew] = known.try_emplace({function.object, function.file, name}, functions.size());
            strangers.emplace_back(id, entry->second);
            if (!isNew)
                continue;

            functions.push_back({std::string(name),
                                 {},
                                 function.line,
                                 function.isInSystemLibrary() && !m_ownObjects.contains(function.object)});
            if (const std::string_view place = function.file.empty() ? function.object : function.file; !place.empty())
                functions.back().file = SourceFile{printable(place), std::string(place)};
        }
        const std::vector<NodeId> added = m_context.addFunctions(functions);
        for (const auto& [id, index] : strangers)
            m_nodes[id] = added[index];
    }

    /// Whether a call within one node only goes on in another of its symbols. Variants of a destructor have one name.
    bool continues(const callgrind::Call& call, Routes& routes) const
    {
        const NodeId node = *m_nodes[call.to];
        const std::string_view from = m_profile.contexts[call.from].name;
        const std::string_view to = m_profile.contexts[call.to].name;
        if (from != to)
            return functionIn(to) != to || functionIn(from) == from;
        return m_context.graph().nodes[node].symbols.size() > 1 && !routes.mayEnter(node, node);
    }

    void readCalls()
    {
        const Graph& graph = m_context.graph();
        Routes routes(graph);
        for (const callgrind::Call& call : m_profile.calls) {
            const NodeId from = *m_nodes[call.from];
            const NodeId to = *m_nodes[call.to];
            if (from == to && continues(call, routes))
                continue;
            const bool mayContinue =
                from == to && graph.nodes[to].name().starts_with('~') && graph.nodes[to].symbols.size() > 1;
            const auto& position = graph.nodes[from].position;
            m_seen.arcs.push_back(
                {from,
                 to,
                 {call.count, mayContinue ? Basis::Estimated : Basis::Measured},
                 Route::Unknown,
                 position && call.line > 0 ? std::optional(Position{position->file, call.line}) : std::nullopt});
            m_seen.nodes[to].watched |= call.count > 0;
        }
    }

    void readCosts()
    {
        m_seen.timeUnit = m_profile.event == "Ir" ? "instructions" : printable(m_profile.event);
        // With recursion not told apart, a call's cost holds that of the same call within it.
        const bool isNested = std::ranges::any_of(m_profile.contexts, &callgrind::Context::nested);
        const bool hasTotals =
            isNested || std::ranges::none_of(m_profile.calls, [](const auto& call) { return call.from == call.to; });
        const auto add = [](std::optional<Time>& sum, std::uint64_t cost) {
            sum = sum.value_or(Time{}) + Time{static_cast<double>(cost)};
        };
        double all = 0;
        for (const ContextId id : m_nodes.ids()) {
            const callgrind::Context& function = m_profile.contexts[id];
            ObservedNode& node = m_seen.nodes[*m_nodes[id]];
            node.callsWatched = true;
            add(node.selfTime, function.cost);
            all += static_cast<double>(function.cost);
            if (hasTotals)
                add(node.inclusiveTime, function.nested ? 0 : function.cost);
        }
        for (const callgrind::Call& call : m_profile.calls) {
            const bool staysWithin = m_nodes[call.from] == m_nodes[call.to] && !m_profile.contexts[call.to].nested;
            if (hasTotals && !m_profile.contexts[call.from].nested && !staysWithin)
                add(m_seen.nodes[*m_nodes[call.from]].inclusiveTime, call.cost);
        }
        for (ObservedNode& node : m_seen.nodes) {
            if (node.inclusiveTime && node.inclusiveTime->amount > all)
                node.inclusiveTime = Time{all, Basis::Estimated};
        }
    }

    /// How many instructions call each function from each other. Empty when the program is not at hand.
    HashMap<std::pair<NodeId, NodeId>, std::size_t> machineCalls()
    {
        HashMap<std::pair<NodeId, NodeId>, std::size_t> calls;
        for (const std::string_view object : m_ownObjects) {
            const Executable* executable = m_context.executableAt(object);
            const auto decoder = executable ? decoderFor(*executable) : nullptr;
            if (!decoder)
                continue;
            DebugInfo debugInfo(*executable, m_context.job());
            const RoutineNodes nodes(*executable, debugInfo, m_context);
            for (const RoutineId routine : executable->routines().ids()) {
                const auto from = nodes.nodeOf(routine);
                if (!from || !m_seen.nodes[*from].callsWatched)
                    continue;
                for (const Branch& branch : decoder->branchesOf(executable->routines()[routine])) {
                    const auto target = branch.target ? executable->routineAt(*branch.target) : std::nullopt;
                    for (const NodeId to : target ? nodes.nodesOf(*target) : m_context.nodesNamed(branch.import))
                        ++calls[{*from, to}];
                }
            }
        }
        return calls;
    }

    /// Callgrind sees every call instruction, but a call that was inlined has none. The program's code tells which
    /// calls those are. Without it, a function that never appears is unknown if anything that may have run calls it.
    void judgeAbsentCalls()
    {
        const Graph& graph = m_context.graph();
        if (!m_context.hasModules())
            return;
        const auto instructions = machineCalls();
        std::vector<NodeId> pending;
        IdVector<NodeId, bool> mayHaveRun(graph.nodes.size());
        for (const NodeId node : graph.nodes.ids()) {
            mayHaveRun[node] = m_seen.nodes[node].callsWatched;
            if (mayHaveRun[node])
                pending.push_back(node);
        }
        while (!pending.empty()) {
            const NodeId from = pending.back();
            pending.pop_back();
            for (const EdgeId id : graph.edgesFrom(from)) {
                const Edge& edge = graph.edges[id];
                if (edge.kind != EdgeKind::Calls || edge.dispatch != Dispatch::Direct || graph.nodes[edge.to].native)
                    continue;
                const auto found = instructions.find({from, edge.to});
                const bool isSeen = instructions.empty()
                                        ? m_seen.nodes[edge.to].watched && m_seen.nodes[from].callsWatched
                                        : found != instructions.end() && found->second >= edge.sites.size();
                if (isSeen)
                    continue;
                m_seen.arcs.push_back({from, edge.to, unrecorded, Route::Direct});
                if (!mayHaveRun[edge.to])
                    pending.push_back(edge.to);
                mayHaveRun[edge.to] = true;
            }
        }
        for (const NodeId node : graph.nodes.ids()) {
            const Node& function = graph.nodes[node];
            // Static functions of one name cannot be told apart where the file names no sources.
            const bool mayHide = !function.symbols.empty() &&
                                 std::ranges::any_of(m_context.nodesNamed(function.symbols.front()),
                                                     [&](NodeId other) { return m_context.wasAdded(other); });
            m_seen.nodes[node].watched |=
                !function.native && !function.abstract && !m_context.wasAdded(node) && !mayHide;
        }
    }

    const FileContent& m_file;
    MergeContext& m_context;
    const callgrind::Profile m_profile;
    IdVector<ContextId, std::optional<NodeId>> m_nodes;
    HashSet<std::string_view> m_ownObjects;
    Observations m_seen;
};

} // namespace

Observations readCallgrind(const FileContent& profile, MergeContext& context)
{
    return CallgrindReader(profile, context).read();
}

} // namespace arcscope
