#include "core/counters/Work.h"
#include "core/support/LlvmErrors.h"

#include <llvm/ProfileData/InstrProfReader.h>

namespace arcscope {

namespace {

/// LLVM takes spaces at the end of a line for a part of it.
std::string withoutTrailingSpaces(llvm::StringRef text)
{
    std::string trimmed;
    for (const llvm::StringRef line : llvm::split(text, '\n'))
        trimmed.append(line.rtrim()).push_back('\n');
    return trimmed;
}

} // namespace

facts::CounterProfile parseIndexedOrText(llvm::StringRef bytes)
{
    const bool isText = !llvm::IndexedInstrProfReader::hasFormat(*llvm::MemoryBuffer::getMemBuffer(bytes, "", false));
    const auto reader = take(llvm::InstrProfReader::create(
        llvm::MemoryBuffer::getMemBufferCopy(isText ? withoutTrailingSpaces(bytes) : bytes.str())));
    facts::CounterProfile profile{reader->isIRLevelProfile(), reader->instrEntryBBEnabled(),
                                  reader->instrLoopEntriesEnabled(), reader->hasSingleByteCoverage()};
    std::vector<std::vector<std::vector<InstrProfValueData>>> targets;
    for (const llvm::NamedInstrProfRecord& record : *reader) {
        profile.records.push_back({record.Name.str(), record.Hash, record.Counts});
        auto& sites = targets.emplace_back();
        for (std::uint32_t site = 0; site < record.getNumValueSites(llvm::IPVK_IndirectCallTarget); ++site)
            sites.push_back(record.getValueArrayForSite(llvm::IPVK_IndirectCallTarget, site));
    }
    check(reader->getError());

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
