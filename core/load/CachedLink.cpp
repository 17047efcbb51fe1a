#include "core/load/CachedLink.h"

#include "core/cache/Cache.h"
#include "core/support/Codec.h"
#include "core/support/Installation.h"

namespace arcscope {
namespace {

/// The form needs no version, since only the build that wrote an entry finds it.
void forEachTable(Linked& linked, auto visit)
{
    visit(linked.graph.nodes);
    visit(linked.graph.edges);
    visit(linked.graph.scopes);
    visit(linked.graph.files);
    visit(linked.graph.modules);
    visit(linked.nodes);
    visit(linked.files);
}

} // namespace

Linked cachedLink(const Modules& modules, const Job& job)
{
    Cache cache;
    const std::string key = "graph " + stampOf("/proc/self/exe") + ' ' + modules.digests;
    if (const auto entry = cache.find(key)) {
        Linked linked;
        Decoder stored(entry->bytes);
        forEachTable(linked, [&](auto& table) { stored.get(table); });
        linked.graph.indexEdges();
        return linked;
    }
    Linked linked = link(modules.facts, job);
    if (cache.enabled()) {
        Encoder stored;
        forEachTable(linked, [&](const auto& table) { stored.put(table); });
        cache.keep(key, stored.bytes);
    }
    return linked;
}

} // namespace arcscope
