#include "core/link/Naming.h"

#include "core/support/Text.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

constexpr std::string_view anonymous = "(anonymous namespace)";

std::pair<std::size_t, std::size_t> keyOf(std::string_view qualified, std::optional<ModuleId> module)
{
    const bool local = module && (qualified.find(anonymous) != std::string_view::npos ||
                                  qualified.find("$_") != std::string_view::npos);
    return {std::hash<std::string_view>()(qualified), local ? indexOf(*module) + 1 : 0};
}

} // namespace

Naming::Naming(Graph& graph) : m_graph(graph)
{
    for (const ScopeId scope : graph.scopes.ids())
        m_scopes.try_emplace(keyOf(graph.scopes[scope].qualifiedName, {}), scope);
}

std::optional<ScopeId> Naming::scopeAround(const SourceName& name, std::optional<ModuleId> module)
{
    const std::string_view text = name.qualified;
    if (name.scopes.empty())
        return std::nullopt;
    if (const auto known = m_scopes.find(keyOf(text.substr(0, name.scopes.back().end), module));
        known != m_scopes.end())
        return known->second;

    std::optional<ScopeId> scope;
    std::optional<std::uint32_t> functionStart;
    for (const SourceName::Part& part : name.scopes) {
        const std::string_view word = text.substr(part.start, part.end - part.start);
        if (word == anonymous)
            continue;
        // A function is no scope of ours. Its name goes in front of the lambdas and classes inside it.
        const bool function = word == "main" || word.ends_with(')') || word.ends_with(") const");
        if (function && &part != &name.scopes.back()) {
            functionStart = functionStart.value_or(part.start);
            continue;
        }
        const std::uint32_t start = std::exchange(functionStart, {}).value_or(part.start);
        const auto [entry, isNew] = m_scopes.try_emplace(keyOf(text.substr(0, part.end), module));
        if (isNew) {
            const bool isClass = word.ends_with('>') || start != part.start ||
                                 (scope && m_graph.scopes[*scope].kind != ScopeKind::Namespace);
            entry->second = m_graph.scopes.add({std::string(text.substr(0, part.end)),
                                                std::string(text.substr(start, part.end - start)),
                                                isClass ? ScopeKind::Class : ScopeKind::Namespace, scope});
        }
        scope = entry->second;
    }
    return scope;
}

ScopeId Naming::classNamed(SourceName name, ModuleId module)
{
    if (name.name() == anonymous)
        name.qualified += "::";
    name.scopes.push_back({name.nameStart, static_cast<std::uint32_t>(name.qualified.size())});
    const ScopeId id = *scopeAround(name, module);
    if (m_graph.scopes[id].kind == ScopeKind::Namespace)
        m_graph.scopes[id].kind = ScopeKind::Class;
    return id;
}

NodeId Naming::addNode(SourceName name, std::optional<ModuleId> module)
{
    const auto scope = scopeAround(name, module);
    if (scope && name.member && m_graph.scopes[*scope].kind == ScopeKind::Namespace)
        m_graph.scopes[*scope].kind = ScopeKind::Class;
    const bool library = isLibraryName(name.qualified);
    return m_graph.nodes.add(
        {.qualifiedName = std::move(name.qualified), .nameStart = name.nameStart, .scope = scope, .library = library});
}

NodeId Naming::addMember(std::optional<ScopeId> scope, std::string_view name)
{
    const std::string prefix = scope ? m_graph.scopes[*scope].qualifiedName + "::" : "";
    return m_graph.nodes.add({.qualifiedName = prefix + printable(name),
                              .nameStart = static_cast<std::uint32_t>(prefix.size()),
                              .scope = scope,
                              .library = isLibraryName(prefix)});
}

SourceName splitName(std::string_view qualified)
{
    SourceName name{printable(qualified)};
    std::string& text = name.qualified;
    // Debug information and GCC's demangler keep closing brackets apart.
    for (std::size_t at = 0; (at = text.find("> >", at)) != std::string::npos;)
        text.erase(at + 1, 1);
    int depth = 0;
    for (std::uint32_t at = 0; at < text.size() && !name.name().starts_with("operator"); ++at) {
        depth += (text[at] == '<' || text[at] == '(') - (text[at] == '>' || text[at] == ')');
        if (depth == 0 && text.compare(at, 2, "::") == 0) {
            name.scopes.push_back({name.nameStart, at});
            name.nameStart = ++at + 1;
        }
    }
    return name;
}

bool isLibraryName(std::string_view qualified)
{
    constexpr std::array prefixes{"std::",       "__gnu_",   "__cxxabiv1::", "operator new", "operator delete",
                                  "__cxa_",      "_Unwind_", "__gxx_",       "__clang_",     "__dynamic_cast",
                                  "__stack_chk", "__rust",   "__errno_",     "__ctype_",     "__assert"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
        return qualified.starts_with(prefix.front()) && qualified.starts_with(prefix);
    });
}

} // namespace arcscope
