#include "core/link/Functions.h"

#include "core/link/Linker.h"
#include "core/link/Programs.h"
#include "core/support/Parallel.h"

#include <boost/container/small_vector.hpp>

namespace arcscope {
namespace {

using facts::Function;
using facts::FunctionId;
using facts::Linkage;

enum class SymbolId : std::uint32_t {};

struct FunctionRef {
    ModuleId module{};
    FunctionId function{};
};

/// All that goes by one canonical symbol: in the whole program, or for an internal function in its module.
struct Symbol {
    struct Body {
        FunctionRef first;
        std::optional<NodeId> node;
    };

    Linkage linkage = Linkage::Declared; ///< the strongest so far
    boost::container::small_vector<Body, 1> bodies;
    std::vector<Programs::Holders> holders; ///< of each body, where there can be several
};

/// A canonical symbol. Its hash is worked out on every core, ahead of the table that one thread fills.
struct Spelling {
    std::size_t hash = 0;
    std::string text;
};

enum class Visibility : std::uint8_t { Everywhere, Header, Module };

struct Key {
    const Spelling* spelling = nullptr;
    Visibility visibility = Visibility::Everywhere;
    std::pair<std::uint32_t, std::uint32_t> place; ///< a header and a line, or a module and a unit

    bool operator==(const Key& other) const
    {
        return spelling->hash == other.spelling->hash && visibility == other.visibility && place == other.place &&
               spelling->text == other.spelling->text;
    }
    // NOLINTNEXTLINE(readability-identifier-naming): Boost looks for this name
    friend std::size_t hash_value(const Key& key) { return key.spelling->hash + boost::hash_value(key.place); }
};

/// An optimiser makes a destructor that has nothing to do an alias of its base's. They remain two functions.
bool isBorrowedDestructor(const Function& function, std::string_view canonical, std::string_view aliasee)
{
    return function.aliasee && canonical != aliasee && canonical.starts_with("_Z") && canonical.ends_with("D1Ev");
}

class Joiner {
public:
    explicit Joiner(Linker& linker) : m_linker(linker), m_modules(linker.modules) {}

    void run()
    {
        spellCanonically();
        for (const ModuleId module : m_modules.ids())
            enterSymbols(module);
        resolve();
        addNodes();
        parallelFor(coreCount(), [this, shares = coreCount()](std::size_t share) { describeNodes(share, shares); });
    }

private:
    const Function& at(FunctionRef ref) const { return m_modules[ref.module].functions[ref.function]; }
    std::string_view canonicalOf(FunctionRef ref) const { return m_canonical[ref.module][ref.function].text; }
    Symbol& symbolOf(FunctionRef ref) { return m_symbols[m_symbolIds[ref.module][ref.function]]; }

    template <class Visit> void forEachFunction(Visit visit) const
    {
        for (const ModuleId module : m_modules.ids()) {
            for (const FunctionId function : m_modules[module].functions.ids())
                visit(FunctionRef{module, function});
        }
    }

    void spellCanonically()
    {
        std::vector<FunctionRef> all;
        forEachFunction([&](FunctionRef ref) { all.push_back(ref); });
        for (const facts::Facts& module : m_modules)
            m_canonical.emplace_back(module.functions.size());
        parallelFor(all.size(), [&](std::size_t index) {
            const Function& function = at(all[index]);
            std::string text = canonicalSymbol(function.sourceSymbol.empty() ? function.symbol : function.sourceSymbol);
            m_canonical[all[index].module][all[index].function] = {std::hash<std::string>()(text), std::move(text)};
        });
        m_index.reserve(all.size());
        m_symbols.reserve(all.size());
        forEachFunction([&](FunctionRef ref) {
            if (at(ref).symbol == "main" && at(ref).linkage == Linkage::Strong)
                m_mains.push_back(ref.module);
        });
    }

    void enterSymbols(ModuleId module)
    {
        const auto& functions = m_modules[module].functions;
        HashSet<std::string_view> cloned;
        for (const FunctionId id : functions.ids()) {
            if (functions[id].linkage == Linkage::Internal &&
                withoutCloneSuffix(functions[id].symbol) != functions[id].symbol)
                cloned.insert(canonicalOf({module, id}));
        }
        // The clone of an external function is internal, and must not pass for a function of its own.
        HashSet<std::string_view> external;
        for (const FunctionId id : functions.ids()) {
            if (!cloned.empty() && functions[id].linkage != Linkage::Internal &&
                cloned.contains(canonicalOf({module, id})))
                external.insert(canonicalOf({module, id}));
        }

        // A file that is compiled twice has one set of static functions.
        const std::string& source = m_modules[module].source;
        const ModuleId first =
            source.starts_with('/') ? m_firstOfSource.try_emplace(source, module).first->second : module;

        auto& ids = m_symbolIds.emplace_back();
        for (const FunctionId id : functions.ids()) {
            const Function& function = functions[id];
            const FunctionRef ref{module, id};
            const bool internal = function.linkage == Linkage::Internal && !external.contains(canonicalOf(ref));
            Key key{&m_canonical[module][id]};
            if (const auto position = m_linker.positionOf(function.location, module);
                internal && function.headerCopy && position)
                key = {key.spelling, Visibility::Header, {indexOf(position->file), position->line}};
            else if (internal)
                key = {key.spelling, Visibility::Module, {indexOf(first), function.unit}};
            const auto [entry, isNew] = m_index.try_emplace(key);
            if (isNew)
                entry->second = m_symbols.add({Linkage::Declared, {{ref}}});
            ids.add(entry->second);
            if (function.linkage != Linkage::Declared && !isThunk(function.symbol) &&
                internal == (function.linkage == Linkage::Internal))
                addBody(m_symbols[entry->second], ref);
        }
    }

    void addBody(Symbol& symbol, FunctionRef ref)
    {
        const Function& function = at(ref);
        if (function.linkage < symbol.linkage)
            return;
        if (std::exchange(symbol.linkage, function.linkage) < function.linkage) {
            symbol.bodies.clear();
            symbol.holders.clear();
        }
        const bool mayDiffer =
            function.linkage == Linkage::Strong || (function.linkage == Linkage::Mergeable && m_mains.size() > 1);
        const auto same = std::ranges::find_if(symbol.bodies, [&](const Symbol::Body& body) {
            return !mayDiffer || isSameSource(body.first, ref) ||
                   symbol.holders[&body - symbol.bodies.data()].back() == ref.module;
        });
        const std::size_t index = same - symbol.bodies.begin();
        if (same == symbol.bodies.end())
            symbol.bodies.push_back({ref});
        else if (at(same->first).aliasee || (function.location.file && !at(same->first).location.file))
            same->first = ref;
        if (mayDiffer) {
            symbol.holders.resize(symbol.bodies.size());
            symbol.holders[index].push_back(ref.module);
        }
    }

    /// A file that is compiled twice, say for a static and a shared library, still gives one function.
    bool isSameSource(FunctionRef left, FunctionRef right) const
    {
        const auto positionOf = [&](FunctionRef ref) { return m_linker.positionOf(at(ref).location, ref.module); };
        if (positionOf(left) && positionOf(right))
            return positionOf(left) == positionOf(right);
        const std::string& source = m_modules[left.module].source;
        return at(left).linkage == Linkage::Mergeable ||
               (source.starts_with('/') && source == m_modules[right.module].source);
    }

    bool foldsIntoAliasee(FunctionRef ref) const
    {
        const auto aliasee = at(ref).aliasee;
        return aliasee && m_symbolIds[ref.module][*aliasee] != m_symbolIds[ref.module][ref.function] &&
               !isBorrowedDestructor(at(ref), canonicalOf(ref), canonicalOf({ref.module, *aliasee}));
    }

    std::vector<std::size_t> chooseBodies(FunctionRef ref)
    {
        if (!m_programs) {
            m_programs.emplace(m_modules, m_mains, [this](ModuleId module, FunctionId function) {
                return std::span<const Programs::Holders>(symbolOf({module, function}).holders);
            });
        }
        return m_programs->choose(ref.module, symbolOf(ref).holders);
    }

    NodeId nodeOf(Symbol& symbol, std::size_t index)
    {
        Symbol::Body* body = &symbol.bodies[index];
        if (foldsIntoAliasee(body->first)) {
            const FunctionRef aliasee{body->first.module, *at(body->first).aliasee};
            Symbol& target = symbolOf(aliasee);
            body = &target.bodies[target.bodies.size() > 1 ? chooseBodies(aliasee).front() : 0];
        }
        if (!body->node)
            body->node = m_firsts.add(body->first);
        return *body->node;
    }

    void resolve()
    {
        m_linker.nodes.resize(m_modules.size());
        forEachFunction([&](FunctionRef ref) {
            Symbol& symbol = symbolOf(ref);
            if (symbol.bodies.size() == 1) {
                m_linker.nodes[ref.module].add(nodeOf(symbol, 0));
                return;
            }
            std::vector<NodeId>& nodes = m_linker.alternatives[{ref.module, ref.function}];
            for (const std::size_t index : chooseBodies(ref))
                nodes.push_back(nodeOf(symbol, index));
            m_linker.nodes[ref.module].add(nodes.front());
        });
    }

    void addNodes()
    {
        IdVector<NodeId, SourceName> names(m_firsts.size());
        parallelFor(names.size(),
                    [&](std::size_t index) { names.at(index) = demangle(canonicalOf(m_firsts.at(index))); });

        Graph& graph = m_linker.graph;
        graph.nodes.reserve(names.size() + names.size() / 8);
        for (const NodeId id : m_firsts.ids()) {
            const FunctionRef ref = m_firsts[id];
            const Function& function = at(ref);
            m_linker.definitions.add({&function, ref.module, function.signature, names[id].member});
            Node& node = graph.nodes[m_linker.naming.addNode(std::move(names[id]), ref.module)];
            node.native = symbolOf(ref).linkage == Linkage::Declared;
            if (node.native)
                continue;
            node.module = ref.module;
            m_linker.place(id, m_linker.positionOf(function.location, ref.module));
            node.entry = function.symbol == "main" && function.linkage != Linkage::Internal;
            if (node.scope && function.owner > facts::Owner::Namespace)
                graph.scopes[*node.scope].kind =
                    function.owner == facts::Owner::Class ? ScopeKind::Class : ScopeKind::Struct;
        }
    }

    /// Each share of the nodes has a thread of its own.
    void describeNodes(std::size_t share, std::size_t shares)
    {
        constexpr std::size_t stripe = 1024;
        forEachFunction([&](FunctionRef ref) {
            const Function& function = at(ref);
            for (const NodeId id : m_linker.nodesOf(ref.module, ref.function)) {
                if (indexOf(id) / stripe % shares != share)
                    continue;
                Node& node = m_linker.graph.nodes[id];
                if (std::ranges::find(node.symbols, function.symbol) == node.symbols.end())
                    node.symbols.insert(std::ranges::upper_bound(node.symbols, function.symbol), function.symbol);
                node.entry |= function.entry;
                Definition& definition = m_linker.definitions[id];
                definition.addressTaken |= function.addressTaken;
                definition.takenWithoutTypes |= function.addressTaken && m_modules[ref.module].files.empty();
                if (definition.signature == facts::Signature::Unknown)
                    definition.signature = function.signature;
            }
        });
    }

    Linker& m_linker;
    const IdVector<ModuleId, facts::Facts>& m_modules;
    IdVector<ModuleId, IdVector<FunctionId, Spelling>> m_canonical;
    IdVector<ModuleId, IdVector<FunctionId, SymbolId>> m_symbolIds;
    IdVector<SymbolId, Symbol> m_symbols;
    HashMap<Key, SymbolId> m_index;
    HashMap<std::string_view, ModuleId> m_firstOfSource;
    IdVector<NodeId, FunctionRef> m_firsts;
    std::vector<ModuleId> m_mains;
    std::optional<Programs> m_programs;
};

} // namespace

void joinFunctions(Linker& linker)
{
    Joiner(linker).run();
}

} // namespace arcscope
