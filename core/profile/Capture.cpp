#include "core/profile/Capture.h"

#include "core/support/Error.h"
#include "runtime/nios2/arcscope_format.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>

namespace arcscope {
namespace {

using namespace std::string_view_literals;

constexpr Encoding nios2{4, std::endian::little};
constexpr std::string_view ourTable = "ARCSnios";
constexpr std::string_view halSignature = "gmon\x09\0\0\0"sv;

bool holds(std::string_view bytes, std::string_view mark)
{
    return llvm::StringRef(bytes).contains(mark);
}

/// The bytes of a line, if it has this number and is undamaged.
std::optional<std::string> bytesIn(llvm::StringRef line, std::size_t number)
{
    const auto [position, rest] = line.split(':');
    const auto [hex, tail] = rest.split(':');
    std::uint32_t stated = 0;
    std::uint32_t crc = 0;
    std::string bytes;
    const bool isWhole =
        !position.getAsInteger(16, stated) && stated == (number & 0xFFFF) &&
        !tail.take_front(8).getAsInteger(16, crc) &&
        crc == llvm::crc32(llvm::arrayRefFromStringRef(line.take_front(position.size() + 1 + hex.size()))) &&
        llvm::tryGetFromHex(hex, bytes);
    return isWhole ? std::optional(bytes) : std::nullopt;
}

/// Counts only grow, so the last whole profile of a log holds those before it.
Gmon parseLog(const FileContent& file)
{
    std::optional<std::string> whole;
    std::optional<std::string> current;
    std::string fault;
    std::size_t number = 0;
    llvm::StringRef rest = file.bytes();
    while (!(rest = rest.split(ARCSCOPE_LINE_PREFIX).second).empty()) {
        const llvm::StringRef line = rest.take_front(256).split('\n').first;
        if (bytesIn(line, 0) && (!current || number % 0x10000 != 0)) {
            current.emplace();
            number = 0;
        }
        const auto bytes = current ? bytesIn(line, number++) : std::nullopt;
        if (!bytes) {
            if (current || fault.empty())
                fault = fmt::format("line {} is damaged, or follows a lost one",
                                    llvm::StringRef(file.bytes()).drop_back(rest.size()).count('\n') + 1);
            current.reset();
        } else if (bytes->empty()) {
            whole = std::exchange(current, std::nullopt);
            fault.clear();
        } else {
            *current += *bytes;
        }
    }
    if (current)
        fault = "it ends before the profile does";
    if (!whole)
        throw Error(file.path(), "this log holds no whole profile: " + fault,
                    "Capture it again, with nothing else printing while arcscope_write_text runs");
    Gmon gmon = parseGmon(file.path(), *whole, nios2);
    gmon.superseded = !fault.empty();
    return gmon;
}

Gmon::Histogram histogramIn(std::string_view bytes, std::uint64_t low, std::uint64_t binSize, std::uint32_t rate)
{
    Gmon::Histogram histogram{low, low + binSize * (bytes.size() / 2), rate};
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
        histogram.bins.push_back(static_cast<std::uint16_t>(numberIn(bytes.substr(at, 2), nios2.byteOrder)));
    return histogram;
}

Gmon parseOurTable(const FileContent& file)
{
    ByteReader reader(file.path(), file.bytes(), nios2);
    reader.take(file.bytes().find(ourTable) + ourTable.size());
    const arcscope_head head{{},           reader.u32(), reader.u32(), reader.u32(), reader.u32(),
                             reader.u32(), reader.u32(), reader.u32(), reader.u32(), {reader.u32(), reader.u32()}};
    if (head.version != ARCSCOPE_NIOS2_VERSION)
        throw Error(
            file.path(),
            fmt::format("its table has version {}, and this Arcscope reads {}", head.version, ARCSCOPE_NIOS2_VERSION),
            "Install a newer Arcscope");
    if (reader.remaining() < std::uint64_t{head.arcs} * sizeof(arcscope_arc) + 2ULL * head.bins)
        throw Error(file.path(), "the dump ends within the table", "Dump all of `arcscope_data`");
    Gmon gmon{.lostCalls = head.lost_calls, .lostSamples = head.lost_samples};
    for (std::uint32_t place = 0; place < head.arcs; ++place) {
        if (const Gmon::Arc arc{reader.u32(), reader.u32(), reader.u64()}; arc.self != 0)
            gmon.arcs.push_back(arc);
    }
    if (head.bins > 0 && head.samples_per_second > 0 && head.bin_shift < 32)
        gmon.histograms.push_back(
            histogramIn(reader.take(head.bins, 2), head.low_pc, 1ULL << head.bin_shift, head.samples_per_second));
    return gmon;
}

/// Altera's HAL keeps lists on the heap. `base` is the address of the dump's first byte.
Gmon walkHalTable(const FileContent& file, std::uint64_t table, std::uint64_t base)
{
    const auto at = [&](std::uint64_t address, std::uint64_t size) {
        const std::uint64_t offset = address - base;
        if (offset > file.bytes().size() || size > file.bytes().size() - offset)
            throw Error(file.path(), fmt::format("the profile leads to address {:#x}, which this dump lacks", address),
                        "Dump all of the RAM, with the heap");
        return file.bytes().substr(offset, size);
    };
    const auto word = [&](std::uint64_t address, unsigned index) {
        return numberIn(at(address + 4 * index, 4), nios2.byteOrder);
    };
    std::size_t steps = 0;
    const auto next = [&](std::uint64_t entry) {
        if (++steps > file.bytes().size() / 12)
            throw Error(file.path(), "the profile's lists run in a circle",
                        "Stop the processor, and dump the RAM again");
        return word(entry, 0);
    };

    Gmon gmon;
    for (std::uint64_t head = word(table, 7); head < word(table, 8); head += 4) {
        for (std::uint64_t function = word(head, 0); function != 0; function = next(function)) {
            for (std::uint64_t arc = word(function, 2); arc != 0; arc = next(arc))
                gmon.arcs.push_back({word(arc, 1), word(function, 1), word(arc, 2)});
        }
    }
    const std::uint64_t low = word(table, 3);
    const std::uint64_t binSize = word(table, 5);
    if (word(table, 2) != 0 && word(table, 6) != 0 && binSize != 0 && word(table, 4) >= low + binSize)
        gmon.histograms.push_back(histogramIn(at(word(table, 2), (word(table, 4) - low) / binSize * 2), low, binSize,
                                              static_cast<std::uint32_t>(word(table, 6))));
    return gmon;
}

/// A boot copy of the data may hold the signature too. The right one leads to the most arcs.
Gmon parseHalDump(const FileContent& file, std::uint64_t table)
{
    constexpr int mostCopies = 16;
    std::optional<Gmon> best;
    std::string objection;
    std::size_t at = file.bytes().find(halSignature);
    for (int copy = 0; copy < mostCopies && at != std::string_view::npos;
         ++copy, at = file.bytes().find(halSignature, at + 1)) {
        try {
            if (Gmon gmon = walkHalTable(file, table, table - at); !best || gmon.arcs.size() > best->arcs.size())
                best = std::move(gmon);
        } catch (const Error& error) {
            objection = error.what();
        }
    }
    if (!best || (best->arcs.empty() && !objection.empty()))
        throw Error(objection);
    return std::move(*best);
}

} // namespace

bool isCapture(std::string_view bytes)
{
    return holds(bytes, ourTable) || holds(bytes, halSignature) || holds(bytes, ARCSCOPE_LINE_PREFIX);
}

Gmon parseCapture(const FileContent& file, std::optional<std::uint64_t> halTable)
{
    // A dump also holds the prefix, as a constant of the firmware.
    if (holds(file.bytes(), ourTable))
        return parseOurTable(file);
    if (!holds(file.bytes(), halSignature))
        return parseLog(file);
    if (!halTable)
        throw Error(file.path(), "it holds a profile of Altera's HAL, and the firmware has no `alt_gmon_data`",
                    "Give the ELF file that was running");
    return parseHalDump(file, *halTable);
}

} // namespace arcscope
