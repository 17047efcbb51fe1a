#include "core/profile/Profraw.h"

#include "core/profile/ByteReader.h"
#include "core/support/Error.h"
#include "core/support/HashMap.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/MathExtras.h>

namespace arcscope {
namespace {

constexpr unsigned latest = 11;
constexpr std::uint64_t largestNames = 1ULL << 30;

// The bits above the version.
constexpr unsigned loopEntriesBit = 55;
constexpr unsigned irLevelBit = 56;
constexpr unsigned entryFirstBit = 58;
constexpr unsigned coverageBit = 60;
constexpr unsigned temporalBit = 63;

enum class Size : std::uint8_t { U16, U32, U64, Pointer };

/// A word of the header or of a function's record, and the versions that have it.
template <class Holder> struct Slot {
    std::uint64_t Holder::* field = nullptr; ///< null for one that we pass over
    Size size = Size::U64;
    unsigned first = 1;
    unsigned last = latest;
};

struct Header {
    std::uint64_t binaryIds = 0, records = 0, beforeCounters = 0, counters = 0, afterCounters = 0, bitmap = 0,
                  afterBitmap = 0, uniform = 0, afterUniform = 0, names = 0, countersStart = 0, namesStart = 0,
                  vtables = 0, vtableNames = 0, values = 0;
};

struct Record {
    std::uint64_t name = 0, nameSize = 0, hash = 0, countersAt = 0, address = 0, counters = 0, callSites = 0,
                  sizeSites = 0, vtableSites = 0;
};

constexpr auto headerSlots = [] {
    using H = Header;
    constexpr auto word = Size::U64;
    return std::to_array<Slot<H>>({
        {&H::binaryIds, word, 7},
        {&H::records},
        {&H::beforeCounters, word, 5},
        {&H::counters},
        {&H::afterCounters, word, 5},
        {&H::bitmap, word, 9},
        {&H::afterBitmap, word, 9},
        {&H::uniform, word, 11},
        {&H::afterUniform, word, 11},
        {nullptr, word, 11},
        {&H::names},
        {&H::countersStart},
        {nullptr, word, 9},
        {&H::namesStart},
        {&H::vtables, word, 10},
        {&H::vtableNames, word, 10},
        {nullptr, word, 2},
        {&H::values, word, 2, 3},
        {nullptr, word, 2, 3},
    });
}();

constexpr auto recordSlots = [] {
    using R = Record;
    using enum Size;
    return std::to_array<Slot<R>>({
        {&R::nameSize, U32, 1, 2},
        {&R::counters, U32, 1, 2},
        {&R::name, U64, 3},
        {&R::hash},
        {&R::name, Pointer, 1, 2},
        {&R::countersAt, Pointer},
        {nullptr, Pointer, 11},
        {nullptr, Pointer, 9},
        {&R::address, Pointer, 2},
        {nullptr, Pointer, 2},
        {&R::counters, U32, 3},
        {&R::callSites, U16, 2},
        {&R::sizeSites, U16, 4},
        {&R::vtableSites, U16, 10},
        {nullptr, U16, 10},
        {nullptr, U32, 9},
    });
}();

void alignTo8(ByteReader& reader)
{
    reader.take(std::min<std::size_t>(reader.remaining(), -reader.offset() % 8));
}

template <class Holder, std::size_t Count>
Holder readSlots(ByteReader& reader, const std::array<Slot<Holder>, Count>& slots, unsigned version)
{
    using enum Size;
    Holder holder;
    for (const Slot<Holder>& slot : slots) {
        if (version < slot.first || version > slot.last)
            continue;
        const std::uint64_t value = slot.size == U16   ? reader.u16()
                                    : slot.size == U32 ? reader.u32()
                                    : slot.size == U64 ? reader.u64()
                                                       : reader.pointer();
        if (slot.field)
            holder.*slot.field = value;
    }
    alignTo8(reader);
    return holder;
}

std::optional<Encoding> encodingOf(std::string_view bytes)
{
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const std::uint64_t magic = numberIn(bytes.substr(0, 8), order);
        if (magic == 0xFF6C70726F667281 || magic == 0xFF6C70726F665281)
            return Encoding{magic == 0xFF6C70726F667281 ? 8U : 4U, order};
    }
    return std::nullopt;
}

class RawReader {
public:
    RawReader(const FileContent& file, Encoding encoding) : m_file(file), m_reader(file.path(), file.bytes(), encoding)
    {
    }

    /// The program and each of its instrumented libraries append a profile.
    facts::CounterProfile read() &&
    {
        for (bool isFirst = true; !m_reader.atEnd(); isFirst = false) {
            readProfile(isFirst);
            m_reader.take(std::min(rest().find_first_not_of('\0'), rest().size()));
        }
        for (const auto& [place, address] : m_targets) {
            if (const auto found = m_byAddress.find(address); found != m_byAddress.end() && address != 0)
                m_profile.records[place[0]].sites[place[1]][place[2]].name = m_profile.records[found->second].name;
        }
        return std::move(m_profile);
    }

private:
    std::string_view rest() const { return m_file.bytes().substr(m_reader.offset()); }
    bool has(unsigned bit) const { return (m_flags >> bit & 1) != 0; }

    void readVersion(bool isFirst)
    {
        if (!encodingOf(m_reader.take(8)))
            m_reader.reject("what follows a profile is not another");
        m_flags = m_reader.u64();
        m_version = static_cast<std::uint32_t>(m_flags);
        if (m_version == 0 || m_version == 6 || m_version > latest)
            throw Error(m_file.path(),
                        fmt::format("this raw profile has version {}, and Arcscope reads 1 to 5 and 7 to {}", m_version,
                                    latest),
                        "Convert it with the same compiler's `llvm-profdata merge --text`");
        if (!isFirst && m_profile.irLevel != has(irLevelBit))
            throw Error(m_file.path(), "it mixes the counters of -fprofile-generate and -fprofile-instr-generate",
                        "Build the program and its libraries with the same one");
        m_profile.irLevel = has(irLevelBit);
        m_profile.entryFirst = has(entryFirstBit);
        m_profile.loopEntries = has(loopEntriesBit);
        m_profile.coverageOnly |= has(coverageBit);
        m_profile.otherRelease |= m_version != 10;
    }

    void readProfile(bool isFirst)
    {
        readVersion(isFirst);
        const Header header = readSlots(m_reader, headerSlots, m_version);
        if (header.records == 0 && header.counters > 0)
            throw Error(m_file.path(), "its counters have no names, which are in the program or its debug information",
                        "Convert it with `llvm-profdata merge --debug-info=PROGRAM` or `--binary-file=PROGRAM`");
        m_reader.take(header.binaryIds);
        std::vector<Record> records;
        const std::size_t start = m_reader.offset();
        while (records.size() < header.records)
            records.push_back(readSlots(m_reader, recordSlots, m_version));
        const std::size_t recordSize = records.empty() ? 0 : (m_reader.offset() - start) / records.size();
        m_reader.take(header.beforeCounters);
        const std::string_view counters = m_reader.take(header.counters, has(coverageBit) ? 1 : 8);
        for (const std::uint64_t skipped : {header.afterCounters, header.bitmap, header.afterBitmap})
            m_reader.take(skipped);
        m_reader.take(header.uniform, 8);
        m_reader.take(header.afterUniform);
        const std::string_view names = m_reader.take(header.names);
        alignTo8(m_reader);
        m_reader.take(header.vtables, 8 + 2 * m_reader.encoding().pointerSize);
        m_reader.take(header.vtableNames);
        alignTo8(m_reader);

        if (m_version >= 3)
            readNames(names);
        // Some builds of 2021 call themselves 7, and have the relative pointers of 8.
        const bool relative = m_version >= 8 || (m_version == 7 && !records.empty() && isSmall(header.countersStart) &&
                                                 static_cast<std::int32_t>(header.countersStart) < 0);
        // In continuous mode, sites are declared and their values never written.
        const bool hasValues = !rest().empty() && rest().find_first_not_of('\0') < 4 && !encodingOf(rest());
        std::size_t counted = 0;
        for (const Record& record : records) {
            const std::uint64_t shift = relative ? recordSize * (&record - records.data()) : 0;
            facts::CounterRecord result{
                nameOf(record, names, header), record.hash,
                countersAt(counters, record.countersAt - header.countersStart + shift, record.counters)};
            // Copies of a weak function share their counters, but a header must not make us copy without end.
            counted += result.counters.size();
            if (counted > 16 * counters.size())
                m_reader.reject("its functions claim more counters than it has");
            m_byAddress.try_emplace(record.address, m_profile.records.size());
            if (hasValues && record.callSites + record.sizeSites + record.vtableSites > 0)
                readValues(result);
            m_profile.records.push_back(std::move(result));
        }
    }

    static bool isSmall(std::uint64_t number) { return llvm::isInt<32>(static_cast<std::int64_t>(number)); }

    void readNames(std::string_view section)
    {
        ByteReader chunks(m_file.path(), section, m_reader.encoding());
        while (!chunks.atEnd()) {
            const std::uint64_t size = chunks.leb128();
            if (size == 0)
                continue;
            const std::uint64_t packed = chunks.leb128();
            llvm::StringRef text = chunks.take(packed == 0 ? size : packed);
            llvm::SmallVector<std::uint8_t, 0> plain;
            if (packed != 0) {
                if (size > std::min(largestNames, 1100 * packed) ||
                    llvm::errorToBool(
                        llvm::compression::zlib::decompress(llvm::arrayRefFromStringRef(text), plain, size)))
                    m_reader.reject("its names cannot be unpacked");
                text = llvm::toStringRef(plain);
            }
            for (const llvm::StringRef name : llvm::split(text, m_version == 3 && !text.contains('\1') ? ' ' : '\1'))
                m_names.try_emplace(llvm::MD5Hash(name), name);
        }
    }

    std::string nameOf(const Record& record, std::string_view section, const Header& header) const
    {
        if (const std::uint64_t at = record.name - header.namesStart; m_version < 3) {
            if (at <= section.size() && record.nameSize <= section.size() - at)
                return std::string(section.substr(at, record.nameSize));
        } else if (const auto found = m_names.find(record.name); found != m_names.end()) {
            return found->second;
        }
        m_reader.reject("a function has no name");
    }

    std::vector<std::uint64_t> countersAt(std::string_view section, std::uint32_t offset, std::uint64_t count) const
    {
        const std::size_t size = has(coverageBit) ? 1 : 8;
        const std::size_t timestamp = has(temporalBit) ? 8 : 0;
        if (offset > section.size() || count * size > section.size() - offset || count * size <= timestamp)
            m_reader.reject("a function's counters lie outside the file");
        std::vector<std::uint64_t> values;
        for (std::size_t at = timestamp; at < count * size; at += size) {
            const std::uint64_t value = numberIn(section.substr(offset + at, size), m_reader.encoding().byteOrder);
            values.push_back(size == 1 ? value == 0 : value);
        }
        return values;
    }

    void readValues(facts::CounterRecord& record)
    {
        const std::uint32_t size = m_reader.u32();
        std::uint32_t kinds = m_reader.u32();
        ByteReader block(m_file.path(), m_reader.take(size - 8), m_reader.encoding());
        while (kinds-- > 0) {
            const bool isCalls = block.u32() == 0;
            const std::string_view sites = block.take(block.u32());
            alignTo8(block);
            for (const unsigned char targets : sites) {
                if (!isCalls) {
                    block.take(targets, 16);
                    continue;
                }
                auto& site = record.sites.emplace_back();
                while (site.size() < targets) {
                    m_targets.push_back(
                        {{m_profile.records.size(), record.sites.size() - 1, site.size()}, block.u64()});
                    site.push_back({{}, block.u64()});
                }
            }
        }
    }

    const FileContent& m_file;
    ByteReader m_reader;
    std::uint64_t m_flags = 0;
    unsigned m_version = 0;
    facts::CounterProfile m_profile;
    HashMap<std::uint64_t, std::string> m_names;
    HashMap<std::uint64_t, std::size_t> m_byAddress;
    /// The record, site and index of each target, with its address.
    std::vector<std::pair<std::array<std::size_t, 3>, std::uint64_t>> m_targets;
};

} // namespace

bool isRawProfile(std::string_view bytes)
{
    return encodingOf(bytes).has_value();
}

facts::CounterProfile parseRawProfile(const FileContent& file)
{
    return RawReader(file, *encodingOf(file.bytes())).read();
}

} // namespace arcscope
