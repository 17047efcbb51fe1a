#pragma once

#include "core/support/Id.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The static graph: what can call what. Every string in it is printable UTF-8, but for Node::symbols and
// SourceFile::location, which are matched against other files byte for byte.

namespace arcscope {

enum class NodeId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};
enum class ScopeId : std::uint32_t {};
enum class FileId : std::uint32_t {};
enum class ModuleId : std::uint32_t {};

struct SourceFile {
    std::string path;     ///< as shown: relative to the folder of the build where it lies within that
    std::string location; ///< where the compiler found it, absolute when known
};

struct Position {
    FileId file{};
    std::uint32_t line = 0; ///< 0 when only the file is known

    auto operator<=>(const Position&) const = default;
};

/// One translation unit, or one executable when no bitcode describes it.
struct Module {
    std::string name;
};

enum class ScopeKind : std::uint8_t { Namespace, Class, Struct };

struct Scope {
    std::string qualifiedName;
    std::string name;
    ScopeKind kind = ScopeKind::Class;
    std::optional<ScopeId> parent;
    std::vector<ScopeId> bases; ///< direct ones
};

/// One function of the source, or a slot that a dispatched call names.
struct Node {
    std::vector<std::string> symbols; ///< sorted; may be empty for a slot
    std::string qualifiedName;        ///< "geo::Square::area() const", with no return type
    std::uint32_t nameStart = 0;      ///< where the scope ends in qualifiedName
    std::optional<ScopeId> scope;
    std::optional<Position> position;
    std::optional<ModuleId> module;
    bool native = false;   ///< defined outside the inputs
    bool abstract = false; ///< a slot with no body
    bool leaf = true;      ///< cannot be overridden
    bool library = false;  ///< belongs to the standard library or to a system header
    bool entry = false;    ///< the system starts it: `main`, or a static constructor or destructor

    /// "area() const".
    std::string_view name() const { return std::string_view(qualifiedName).substr(nameStart); }
};

/// `Implements` and `Overrides` point the way that dispatch flows: from the slot to what fills it.
enum class EdgeKind : std::uint8_t { Calls, Implements, Overrides };
enum class Dispatch : std::uint8_t { Direct, Virtual, Indirect, Callback };

/// How a call's destination was found.
enum class Resolution : std::uint8_t {
    Symbol,     ///< the call names it
    TypeTest,   ///< the compiler recorded the receiver's class
    DebugType,  ///< the receiver's class was traced through debug information
    Signature,  ///< any method in that vtable slot, or any address-taken function, of that type
    Flow,       ///< the pointer was traced to where it is stored
    Unresolved, ///< nothing in the inputs can be its target
};

struct CallSite {
    std::optional<Position> position;
    Resolution resolution = Resolution::Symbol;
    bool inlined = false; ///< the optimiser removed the call, and debug information gave it back

    auto operator<=>(const CallSite&) const = default;
};

struct Edge {
    NodeId from{};
    NodeId to{};
    EdgeKind kind = EdgeKind::Calls;
    Dispatch dispatch = Dispatch::Direct; ///< for `Calls` only
    /// Sorted. Set where the call may enter fewer nodes than `to` and all that fills it; see targetsOf.
    std::optional<std::vector<NodeId>> targets;
    std::vector<CallSite> sites;

    bool dispatched() const { return dispatch == Dispatch::Virtual || dispatch == Dispatch::Indirect; }
};

struct Graph {
    IdVector<NodeId, Node> nodes;
    IdVector<EdgeId, Edge> edges; ///< at most one for each (from, to, kind, dispatch)
    IdVector<ScopeId, Scope> scopes;
    IdVector<FileId, SourceFile> files;
    IdVector<ModuleId, Module> modules;

    /// Sorts the edges and indexes them by both ends. Call it after adding nodes or edges; edge ids change.
    void indexEdges();

    /// Adds direct calls that have no sites, and indexes the edges. The graph must not have them yet.
    void addCalls(std::vector<std::pair<NodeId, NodeId>> calls);

    std::span<const EdgeId> edgesFrom(NodeId node) const { return m_outgoing.of(node); }
    std::span<const EdgeId> edgesTo(NodeId node) const { return m_incoming.of(node); }

private:
    struct Adjacency {
        std::vector<std::uint32_t> starts;
        std::vector<EdgeId> edges;

        std::span<const EdgeId> of(NodeId node) const
        {
            return {edges.data() + starts[indexOf(node)], edges.data() + starts[indexOf(node) + 1]};
        }
    };

    Adjacency adjacencyBy(NodeId Edge::* end) const;

    Adjacency m_outgoing;
    Adjacency m_incoming;
};

/// A slot and all that overrides or implements it, transitively; sorted.
std::vector<NodeId> fillersOf(const Graph& graph, NodeId slot);

/// The nodes that a `Calls` edge may enter; sorted. Abstract slots on the way may be among them.
std::vector<NodeId> targetsOf(const Graph& graph, const Edge& call);

/// The class that a node is a member of, if any.
const Scope* classOf(const Graph& graph, const Node& node);

/// "shapes.cpp:11", or the file alone when the line is not known.
std::string withLine(std::string_view file, std::uint32_t line);

// The words that exports, reports and the window use.
std::string_view nameOf(EdgeKind kind);
std::string_view nameOf(Dispatch dispatch);
std::string_view nameOf(Resolution resolution);
std::string_view nameOf(ScopeKind kind);

} // namespace arcscope
