#include "core/counters/Counters.h"
#include "core/merge/llvm/Derivation.h"
#include "core/support/Parallel.h"

namespace arcscope {

IdVector<ModuleId, std::optional<facts::CounterMap>> mapModules(const MergeContext& context,
                                                                const facts::CounterProfile& profile)
{
    const MergeInputs& inputs = context.inputs();
    IdVector<ModuleId, std::optional<facts::CounterMap>> maps(inputs.modules.size());
    context.job().report({"Finding the counters"});
    Cache cache;
    parallelFor(maps.size(), [&](std::size_t index) {
        const ModuleSource& source = inputs.sources.at(index);
        if (!source.bitcode.empty() && !inputs.modules.at(index).probes)
            maps.at(index) =
                mapCounters(source.bitcode, source.index, inputs.modules.at(index), profile, cache, context.job().stop);
    });
    return maps;
}

std::vector<MeasuredBody> bodiesOf(const MergeContext& context,
                                   const IdVector<ModuleId, std::optional<facts::CounterMap>>& maps)
{
    using facts::Linkage;
    const auto& modules = context.inputs().modules;
    std::vector<MeasuredBody> bodies;
    HashMap<std::pair<NodeId, std::string_view>, std::size_t> shared;
    for (const ModuleId module : modules.ids()) {
        const auto& functions = modules[module].functions;
        IdVector<facts::FunctionId, const facts::BodyMap*> mapped(functions.size());
        if (maps.has(module) && maps[module]) {
            for (const facts::BodyMap& body : maps[module]->bodies)
                mapped[body.chart.function] = &body;
        }
        for (const facts::FunctionId id : functions.ids()) {
            const facts::Function& function = functions[id];
            if (function.linkage == Linkage::Declared || function.aliasee)
                continue;
            const MeasuredBody body{module, id, mapped[id]};
            if (function.linkage != Linkage::Internal) {
                const auto [first, isNew] =
                    shared.try_emplace({context.nodeOf(module, id), function.symbol}, bodies.size());
                if (!isNew) {
                    MeasuredBody& known = bodies[first->second];
                    if (function.linkage > modules[known.module].functions[known.function].linkage ||
                        (body.map && !known.map))
                        known = body;
                    continue;
                }
            }
            bodies.push_back(body);
        }
    }
    return bodies;
}

} // namespace arcscope
