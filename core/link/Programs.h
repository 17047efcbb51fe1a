#pragma once

#include "core/facts/Facts.h"
#include "core/graph/Graph.h"

#include <functional>

namespace arcscope {

/// Which programs each module is part of, when the inputs define one symbol several times. The link commands are not
/// known, so this follows what each `main` needs, and prefers the source file that lies nearest.
class Programs {
public:
    /// The modules that hold one definition of a symbol.
    using Holders = std::vector<ModuleId>;
    using Definitions = std::function<std::span<const Holders>(ModuleId, facts::FunctionId)>;

    Programs(const IdVector<ModuleId, facts::Facts>& modules, const std::vector<ModuleId>& mains,
             const Definitions& definitionsOf);

    /// The indices of the definitions that a use in a module may mean; at least one.
    std::vector<std::size_t> choose(ModuleId user, std::span<const Holders> definitions) const;

private:
    void gather(ModuleId main, const std::vector<ModuleId>& mains, const Definitions& definitionsOf);
    std::size_t nearness(ModuleId left, ModuleId right) const;

    const IdVector<ModuleId, facts::Facts>& m_modules;
    IdVector<ModuleId, std::vector<ModuleId>> m_mains; ///< of the programs that a module is in
};

} // namespace arcscope
