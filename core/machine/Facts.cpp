#include "core/binary/Nios2Instruction.h"
#include "core/machine/Firmware.h"
#include "core/machine/MachineCode.h"
#include "core/names/Symbols.h"

#include <map>

namespace arcscope {
namespace machine {

namespace {

using facts::FunctionId;

class FactFinder {
public:
    FactFinder(const FileContent& file, const Job& job)
        : m_firmware(file, job), m_routines(m_firmware.executable.routines())
    {
        m_facts.source = file.path().filename();
        m_facts.pointerSize = nios2::wordSize;
        m_facts.spellings.push_back({indexOf(facts::Signature::Unknown), "(any function pointer)"});
    }

    facts::Facts find() &&
    {
        for (const Routine& routine : m_routines)
            addRoutine(routine);
        addClasses(m_facts, m_firmware, m_functions, [this](const SourcePlace& place) { return locate(place); });
        findTakenAddresses();
        locateTransfers();
        for (const RoutineId routine : m_routines.ids())
            addCalls(routine);
        return std::move(m_facts);
    }

private:
    facts::Location locate(const SourcePlace& place)
    {
        if (place.file.empty())
            return {};
        std::string path = place.file;
        std::ranges::replace(path, '\\', '/'); // as Altera's tools on Windows write it
        const auto [entry, isNew] = m_files.try_emplace(std::filesystem::path(path).lexically_normal());
        if (isNew)
            entry->second = m_facts.files.add(entry->first);
        return {entry->second, place.line};
    }

    /// Static functions are told apart by the file that defines them.
    FunctionId addFunction(std::string_view symbol, bool isLocal, facts::Location location)
    {
        const FunctionId id =
            m_facts.functions.add({.symbol = std::string(symbol),
                                   .linkage = isLocal ? facts::Linkage::Internal : facts::Linkage::Strong,
                                   .location = location,
                                   .unit = location.file ? static_cast<std::uint32_t>(*location.file) + 1 : 0,
                                   .entry = symbol == "_start"});
        m_byPlace.emplace(location, id);
        return id;
    }

    void addRoutine(const Routine& routine)
    {
        const std::string_view name = routine.name();
        const auto place =
            locate(m_firmware.debugInfo.definitionOf(routine).value_or(SourcePlace{std::string(routine.unit)}));
        const FunctionId id = addFunction(name, !routine.unit.empty(), place);
        m_functions.add(id);
        for (const std::string_view alias : routine.symbols) {
            if (alias != name)
                m_facts.functions[addFunction(alias, !routine.unit.empty(), place)].aliasee = id;
        }
    }

    /// GCC gives a static function's inlined copy only its bare name.
    FunctionId functionOf(const InlinedBody& body)
    {
        const facts::Location location = locate(body.declaration);
        const auto [first, end] = m_byPlace.equal_range(location);
        for (auto known = first; known != end; ++known) {
            const std::string& symbol = m_facts.functions[known->second].symbol;
            if (body.symbol.starts_with("_Z") ? canonicalSymbol(symbol) == canonicalSymbol(body.symbol)
                                              : symbol.find(body.symbol) != std::string::npos)
                return known->second;
        }
        return addFunction(body.symbol, !body.symbol.starts_with("_Z"), location);
    }

    void take(Address address, std::optional<std::uint32_t> offset)
    {
        if (const auto routine = m_firmware.executable.routineStartingAt(address)) {
            m_facts.functions[m_functions[*routine]].addressTaken = true;
            if (offset)
                m_pointerOffsets.insert(*offset);
        }
    }

    void findTakenAddresses()
    {
        for (const nios2::RoutineFlow& flow : m_firmware.flows) {
            for (const nios2::Constant& constant : flow.constants)
                take(constant.value, constant.storedAt);
        }
        const Executable& executable = m_firmware.executable;
        const std::vector<DataObject> objects = executable.dataObjects();
        for (const Section& section : executable.sections()) {
            const bool isConstructors = section.name.starts_with(".init_array") || section.name.starts_with(".ctors");
            for (Address at = section.start; at < section.start + section.bytes.size() && section.name != ".eh_frame";
                 at += nios2::wordSize) {
                const auto routine = executable.routineAt(at)
                                         ? std::nullopt
                                         : m_firmware.executable.routineStartingAt(executable.wordAt(at).value_or(1));
                if (!routine)
                    continue;
                m_facts.functions[m_functions[*routine]].entry |= isConstructors;
                const auto after = std::ranges::upper_bound(
                    objects, at, {}, [](const DataObject& object) { return object.place.start; });
                const DataObject* object =
                    after != objects.begin() && after[-1].place.contains(at) ? &after[-1] : nullptr;
                if (!object || !object->symbol.starts_with("_ZT"))
                    take(m_routines[*routine].code.start,
                         object ? std::optional<std::uint32_t>(at - object->place.start) : std::nullopt);
            }
        }
    }

    /// A virtual call and a call through a C table of operations compile alike, so both may have to be allowed.
    std::vector<facts::Endpoint> sourcesOf(const nios2::Origin& pointer, const facts::Location& location) const
    {
        using Kind = facts::Endpoint::Kind;
        const std::uint32_t index = pointer.number / nios2::wordSize;
        const bool isC = location.file && m_facts.files[*location.file].ends_with(".c");
        const bool mayBeVirtual = pointer.kind == nios2::Origin::Kind::Method && !isC &&
                                  std::ranges::any_of(m_facts.vtables, [&](const facts::Vtable& vtable) {
                                      return std::ranges::any_of(vtable.tables, [&](const facts::Table& table) {
                                          return index < table.entries.size();
                                      });
                                  });
        std::vector<facts::Endpoint> sources;
        if (mayBeVirtual)
            sources.push_back({.kind = Kind::Vtable, .index = index});
        if (!mayBeVirtual || m_pointerOffsets.contains(pointer.number))
            sources.emplace_back();
        return sources;
    }

    void locateTransfers()
    {
        std::vector<Address> addresses;
        for (const nios2::RoutineFlow& flow : m_firmware.flows) {
            for (const nios2::Transfer& transfer : flow.transfers)
                addresses.push_back(transfer.branch.instruction.start);
        }
        const auto lines = m_firmware.debugInfo.linesAt(addresses);
        for (std::size_t index = 0; index < addresses.size(); ++index)
            m_lines.emplace(addresses[index], lines[index].value_or(SourcePlace{}));
    }

    void addCalls(RoutineId routine)
    {
        const std::vector<InlinedBody> bodies = m_firmware.debugInfo.inlinedIn(m_routines[routine]);
        std::vector<FunctionId> inlined;
        for (const InlinedBody& body : bodies) {
            const FunctionId caller = body.parent ? inlined[*body.parent] : m_functions[routine];
            const FunctionId callee = inlined.emplace_back(functionOf(body));
            // A clone is described as an inlined copy of its own function.
            if (canonicalSymbol(m_facts.functions[caller].symbol) != canonicalSymbol(m_facts.functions[callee].symbol))
                m_facts.calls.push_back(
                    {caller, callee, {m_facts.functions[caller].location.file, body.callLine}, 0, true});
        }
        for (const nios2::Transfer& transfer : m_firmware.flows[routine].transfers) {
            const Address at = transfer.branch.instruction.start;
            FunctionId caller = m_functions[routine];
            for (std::size_t index = 0; index < bodies.size(); ++index) {
                if (std::ranges::any_of(bodies[index].code, [&](AddressRange range) { return range.contains(at); }))
                    caller = inlined[index];
            }
            const facts::Location location = locate(m_lines.at(at));
            if (transfer.branch.indirect())
                m_facts.dispatchedCalls.push_back({caller, location, {}, sourcesOf(transfer.pointer, location)});
            else if (const auto callee = m_firmware.destinationOf(transfer);
                     callee && !m_firmware.isProfilingHook(*callee))
                m_facts.calls.push_back({caller, m_functions[*callee], location});
        }
    }

    Firmware m_firmware;
    const IdVector<RoutineId, Routine>& m_routines;
    facts::Facts m_facts;
    FunctionOf m_functions;
    HashMap<std::string, facts::PathId> m_files;
    HashMap<Address, SourcePlace> m_lines;
    std::multimap<facts::Location, FunctionId> m_byPlace;
    HashSet<std::uint32_t> m_pointerOffsets; ///< at which some object holds a function's address
};

} // namespace
} // namespace machine

bool isFirmware(std::string_view bytes)
{
    return machineOf(bytes) == nios2::elfMachine;
}

facts::Facts factsOf(const FileContent& firmware, const Job& job)
{
    return machine::FactFinder(firmware, job).find();
}

} // namespace arcscope
