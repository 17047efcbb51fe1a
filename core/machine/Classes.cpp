#include "core/binary/Nios2Instruction.h"
#include "core/machine/Firmware.h"

#include <algorithm>

namespace arcscope::machine {
namespace {

using Words = std::vector<std::uint32_t>;
using TypeInfos = HashMap<Address, std::string_view>;

/// Each table is offsets, type information (0 without RTTI), and entries. Later tables have a negative last offset.
facts::Vtable vtableOf(std::string_view symbol, const Words& words, const Firmware& firmware,
                       const FunctionOf& functions, const TypeInfos& typeInfos)
{
    facts::Vtable vtable{std::string(symbol)};
    const bool hasRtti = std::ranges::any_of(words, [&](std::uint32_t word) { return typeInfos.contains(word); });
    std::vector<std::int64_t> numbers; // since the last function
    for (const std::uint32_t word : words) {
        const auto routine = word != 0 ? firmware.executable.routineStartingAt(word) : std::nullopt;
        const bool endsOffsets = hasRtti ? typeInfos.contains(word)
                                         : word == 0 && !numbers.empty() &&
                                               (vtable.tables.empty() ? numbers.back() == 0 : numbers.back() < 0);
        if (endsOffsets) {
            vtable.tables.push_back({std::exchange(numbers, {})});
        } else if (routine && !vtable.tables.empty()) {
            auto& entries = vtable.tables.back().entries;
            entries.resize(entries.size() + std::exchange(numbers, {}).size());
            const bool isPure = firmware.executable.routines()[*routine].symbols.front().starts_with("__cxa_");
            entries.push_back(isPure ? std::nullopt : std::optional(functions[*routine]));
        } else {
            numbers.push_back(static_cast<std::int32_t>(word));
        }
    }
    return vtable;
}

facts::TypeInfo typeInfoOf(std::string_view symbol, const Words& words, const TypeInfos& typeInfos)
{
    facts::TypeInfo info{std::string(symbol)};
    const auto addBase = [&](std::uint32_t address, std::int32_t offsetAndFlags) {
        if (const auto base = typeInfos.find(address); base != typeInfos.end())
            info.bases.push_back({std::string(base->second), offsetAndFlags >> 8, (offsetAndFlags & 1) != 0});
    };
    if (words.size() == 3)
        addBase(words[2], 0);
    for (std::size_t at = 4; at + 1 < words.size(); at += 2)
        addBase(words[at], static_cast<std::int32_t>(words[at + 1]));
    return info;
}

facts::TypeKey keyOf(std::size_t index)
{
    return facts::TypeKey{index + 1};
}

} // namespace

void addClasses(facts::Facts& facts, Firmware& firmware, const FunctionOf& functions, const Locate& locate)
{
    const std::vector<DataObject> objects = firmware.executable.dataObjects();
    TypeInfos typeInfos;
    for (const DataObject& object : objects) {
        if (object.symbol.starts_with("_ZTI"))
            typeInfos.try_emplace(object.place.start, object.symbol);
    }
    for (const DataObject& object : objects) {
        Words words;
        for (Address at = object.place.start;
             object.symbol.starts_with("_ZT") && at < object.place.end && firmware.executable.wordAt(at);
             at += nios2::wordSize)
            words.push_back(*firmware.executable.wordAt(at));
        if (object.symbol.starts_with("_ZTV") || object.symbol.starts_with("_ZTC"))
            facts.vtables.push_back(vtableOf(object.symbol, words, firmware, functions, typeInfos));
        else if (object.symbol.starts_with("_ZTI") && object.symbol.size() > 5 && object.symbol[4] != 'P')
            facts.typeInfos.push_back(typeInfoOf(object.symbol, words, typeInfos));
    }

    for (const DynamicClass& type : firmware.debugInfo.dynamicClasses()) {
        facts::Record record{.key = keyOf(facts.records.size()),
                             .name = type.name,
                             .witness = std::string(type.witness),
                             .defined = type.defined,
                             .dynamic = true,
                             .isClass = !type.isStruct};
        for (const DynamicClass::Base& base : type.bases)
            record.bases.push_back({keyOf(base.index), base.offset, base.isVirtual});
        // The firmware is linked, so a method that has no code can never be entered.
        for (const DynamicClass::Method& method : type.methods)
            record.methods.push_back({std::string(method.symbol), method.slot, {}, locate(method.declaration), true});
        facts.records.push_back(std::move(record));
    }
}

} // namespace arcscope::machine
