#include "core/link/Programs.h"

#include <algorithm>
#include <deque>

namespace arcscope {

Programs::Programs(const IdVector<ModuleId, facts::Facts>& modules, const std::vector<ModuleId>& mains,
                   const Definitions& definitionsOf)
    : m_modules(modules), m_mains(modules.size())
{
    for (const ModuleId main : mains)
        gather(main, mains, definitionsOf);
}

std::size_t Programs::nearness(ModuleId left, ModuleId right) const
{
    const std::string& path = m_modules[left].source;
    return std::ranges::mismatch(path, m_modules[right].source).in1 - path.begin();
}

void Programs::gather(ModuleId main, const std::vector<ModuleId>& mains, const Definitions& definitionsOf)
{
    const auto isMember = [&](ModuleId module) { return !m_mains[module].empty() && m_mains[module].back() == main; };
    // Sure needs go first: the modules that they bring in often settle the doubtful ones.
    std::deque<std::span<const Holders>> needs;
    const auto join = [&](ModuleId module) {
        m_mains[module].push_back(main);
        for (const facts::FunctionId function : m_modules[module].functions.ids()) {
            if (m_modules[module].functions[function].linkage != facts::Linkage::Declared)
                continue;
            const auto definitions = definitionsOf(module, function);
            if (definitions.size() == 1)
                needs.push_front(definitions);
            else
                needs.push_back(definitions);
        }
    };

    for (join(main); !needs.empty();) {
        const auto definitions = needs.front();
        needs.pop_front();
        std::optional<ModuleId> best;
        bool met = false;
        for (const Holders& holders : definitions) {
            for (const ModuleId holder : holders) {
                met |= isMember(holder);
                if (!std::ranges::binary_search(mains, holder) &&
                    (!best || nearness(main, holder) > nearness(main, *best)))
                    best = holder;
            }
        }
        if (best && !met)
            join(*best);
    }
}

std::vector<std::size_t> Programs::choose(ModuleId user, std::span<const Holders> definitions) const
{
    // The user's own definition beats one in a common program, which beats the nearest.
    const auto scoreOf = [&](ModuleId holder) -> std::pair<int, std::size_t> {
        if (holder == user)
            return {2, 0};
        if (std::ranges::find_first_of(m_mains[user], m_mains[holder]) != m_mains[user].end())
            return {1, 0};
        return {0, nearness(user, holder)};
    };
    std::vector<std::size_t> chosen;
    std::pair<int, std::size_t> best;
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        std::pair<int, std::size_t> score;
        for (const ModuleId holder : definitions[index])
            score = std::max(score, scoreOf(holder));
        if (score > best)
            chosen.clear();
        if (score >= best)
            chosen.push_back(index);
        best = std::max(best, score);
    }
    return chosen;
}

} // namespace arcscope
