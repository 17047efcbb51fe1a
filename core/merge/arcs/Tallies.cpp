#include "core/merge/arcs/Tallies.h"

#include "core/merge/Observations.h"

namespace arcscope {

std::optional<Tallies> talliesOf(const facts::Probes& probes, const arcs::Module& record, Basis basis)
{
    Tallies tallies(probes.parts.size(), Count{0, basis});
    for (const auto& [index, value] : record.counters) {
        if (index >= probes.counters.size())
            return std::nullopt;
        const facts::Counter& counter = probes.counters.at(index);
        tallies[counter.tally] = tallies[counter.tally] + (counter.pending ? unrecorded : Count{value, basis});
    }
    for (std::size_t group = tallies.size(); group-- > 0;) {
        for (const facts::TallyId part : probes.parts.at(group))
            tallies[part] = tallies[part] + tallies.at(group);
    }
    return tallies;
}

} // namespace arcscope
