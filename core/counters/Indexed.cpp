#include "core/counters/Work.h"
#include "core/read/Helper.h"

#include <llvm/ProfileData/InstrProfReader.h>

namespace arcscope {

facts::CounterProfile parseIndexedOrText(llvm::StringRef bytes)
{
    const auto reader = take(llvm::InstrProfReader::create(llvm::MemoryBuffer::getMemBufferCopy(bytes)));
    facts::CounterProfile profile{reader->isIRLevelProfile(), reader->instrEntryBBEnabled(),
                                  reader->instrLoopEntriesEnabled(), reader->hasSingleByteCoverage()};
    std::vector<std::vector<std::vector<InstrProfValueData>>> targets;
    for (const llvm::NamedInstrProfRecord& record : *reader) {
        profile.records.push_back({record.Name.str(), record.Hash, record.Counts});
        auto& sites = targets.emplace_back();
        for (std::uint32_t site = 0; site < record.getNumValueSites(llvm::IPVK_IndirectCallTarget); ++site)
            sites.push_back(record.getValueArrayForSite(llvm::IPVK_IndirectCallTarget, site));
    }
    if (reader->hasError())
        throwAsError(reader->getError());

    for (std::size_t index = 0; index < targets.size(); ++index) {
        for (const auto& site : targets[index]) {
            auto& named = profile.records[index].sites.emplace_back();
            for (const InstrProfValueData& target : site)
                named.push_back({reader->getSymtab().getFuncOrVarName(target.Value).str(), target.Count});
        }
    }
    return profile;
}

} // namespace arcscope
