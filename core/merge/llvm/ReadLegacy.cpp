#include "core/merge/llvm/Derivation.h"
#include "core/merge/llvm/ReadLlvm.h"
#include "core/profile/Legacy.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

/// What a packet has a counter for, in each function.
struct Layout {
    LegacyProfile::Counters LegacyProfile::* packet = nullptr;
    bool entry = false;
    bool blocks = false;
    bool jumps = false;
    bool exits = false;
};

constexpr std::array layouts{
    Layout{.packet = &LegacyProfile::edges, .entry = true, .jumps = true},
    Layout{.packet = &LegacyProfile::edges, .jumps = true}, // up to LLVM 2.5
    Layout{.packet = &LegacyProfile::optimalEdges, .entry = true, .jumps = true, .exits = true},
    Layout{.packet = &LegacyProfile::blocks, .blocks = true},
    Layout{.packet = &LegacyProfile::functions, .entry = true},
};

/// Empty unless the module takes exactly so many counters.
std::vector<MeasuredBody> deal(const LegacyProfile::Counters& counters, const Layout& layout, ModuleId module,
                               const facts::CounterMap& map)
{
    std::size_t taken = 0;
    const auto next = [&] { return ++taken <= counters.size() ? counters[taken - 1] : std::nullopt; };
    std::vector<MeasuredBody> bodies;
    for (const facts::BodyMap& code : map.bodies) {
        MeasuredBody body{module, code.chart.function, &code};
        const flow::Shape& shape = code.chart.shape;
        if (layout.entry)
            body.entries = next();
        for (std::uint32_t block = 0; block < shape.open.size(); ++block) {
            const std::size_t before = body.jumps.size();
            body.blockStarts.push_back(layout.blocks ? next() : std::nullopt);
            while (layout.jumps && body.jumps.size() < shape.jumps.size() &&
                   shape.jumps[body.jumps.size()].from == block)
                body.jumps.push_back(next());
            body.blockEnds.push_back(layout.exits && body.jumps.size() == before ? next() : std::nullopt);
        }
        bodies.push_back(std::move(body));
    }
    return taken == counters.size() ? bodies : std::vector<MeasuredBody>();
}

} // namespace

Observations readLegacyProfile(const FileContent& file, MergeContext& context)
{
    const LegacyProfile profile = parseLegacyProfile(file);
    const auto maps = mapModules(context, {});
    for (const Layout& layout : layouts) {
        const LegacyProfile::Counters& counters = profile.*layout.packet;
        for (const ModuleId module : maps.ids()) {
            if (counters.empty() || !maps[module])
                continue;
            if (const auto bodies = deal(counters, layout, module, *maps[module]); !bodies.empty()) {
                Observations seen = deriveArcs(bodies, false, context);
                seen.records = seen.matchedRecords = counters.size();
                return seen;
            }
        }
    }
    throw Error(file.path(),
                maps.empty()
                    ? "an llvmprof.out holds counters with no names"
                    : "this llvmprof.out is of another program: no module has as many edges as it has counters",
                "Open it with the linked module that was given to -insert-edge-profiling");
}

} // namespace arcscope
