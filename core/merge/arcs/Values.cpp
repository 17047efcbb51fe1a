#include "core/merge/arcs/Values.h"

#include "core/support/Text.h"

namespace arcscope {
namespace {

TracePoint pointOf(const facts::ValuePoint& source, ModuleId module, const MergeContext& context)
{
    using Type = TracedVariable::Type;
    using Role = TracedVariable::Role;
    TracePoint point{context.nodeOf(module, source.function), {}, context.positionOf(module, source.location)};
    if (source.block)
        point.block = BasicBlockId{*source.block};
    for (const facts::ProbedValue& value : source.values)
        point.variables.push_back({printable(value.name), std::min(Type{value.type}, Type::Pointer),
                                   std::min(Role{value.role}, Role::Result)});
    return point;
}

} // namespace

std::shared_ptr<const Trace> traceOf(const arcs::Profile& profile, const HashMap<arcs::Stamp, ModuleId>& modules,
                                     const MergeContext& context)
{
    const auto& all = context.inputs().modules;
    if (std::ranges::all_of(modules, [&](const auto& module) { return all[module.second].probes->points.empty(); }))
        return nullptr;
    auto trace = std::make_shared<Trace>();
    HashMap<std::pair<ModuleId, facts::PointId>, TracePointId> points;
    for (const arcs::TraceEntry& entry : profile.trace) {
        const auto module = modules.find(entry.module);
        if (module == modules.end())
            continue;
        const auto& sources = all[module->second].probes->points;
        const facts::PointId source{entry.point};
        if (!sources.has(source) || sources[source].values.size() != entry.values.size())
            continue;
        const auto [point, isNew] = points.try_emplace({module->second, source});
        if (isNew)
            point->second = trace->points.add(pointOf(sources[source], module->second, context));
        trace->records.push_back({point->second, entry.thread, entry.depth, trace->values.size()});
        trace->values.insert(trace->values.end(), entry.values.begin(), entry.values.end());
    }
    trace->dropped =
        profile.traceEntriesMade - std::min<std::uint64_t>(trace->records.size(), profile.traceEntriesMade);
    return trace;
}

} // namespace arcscope
