#include "core/profile/Gmon.h"

#include "core/support/Error.h"
#include "runtime/nios2/arcscope_format.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

constexpr std::string_view taggedMagic = "gmon";
constexpr std::uint32_t taggedVersion = 1;
constexpr std::uint32_t bsdMagic = 0x00051879;
constexpr std::size_t spareBytes = 12;
/// The old BSD layout records no rate. This is the clock tick of the systems that wrote it.
constexpr std::uint32_t usualRate = 100;

enum class Tag : std::uint8_t { Histogram, Arc, BasicBlocks };

constexpr std::array encodings{Encoding{8, std::endian::little}, Encoding{4, std::endian::little},
                               Encoding{8, std::endian::big}, Encoding{4, std::endian::big}};

/// Two addresses and a size.
std::size_t oldHeaderSize(Encoding encoding)
{
    return 2 * encoding.pointerSize + 4;
}

bool hasBsdMagic(std::string_view bytes, Encoding encoding)
{
    const std::size_t at = oldHeaderSize(encoding);
    return bytes.size() >= at + 4 && numberIn(bytes.substr(at, 4), encoding.byteOrder) == bsdMagic;
}

void readBins(ByteReader& reader, std::uint64_t count, Gmon::Histogram histogram, Gmon& gmon)
{
    const std::string_view bytes = reader.take(count, 2);
    if (count == 0)
        return;
    if (histogram.high <= histogram.low)
        reader.reject("a histogram ends before it starts");
    histogram.bins.reserve(count);
    for (std::size_t at = 0; at < bytes.size(); at += 2)
        histogram.bins.push_back(
            static_cast<std::uint16_t>(numberIn(bytes.substr(at, 2), reader.encoding().byteOrder)));
    // Without a rate the samples cannot be turned into time.
    if (histogram.samplesPerSecond > 0)
        gmon.histograms.push_back(std::move(histogram));
}

Gmon parseTagged(ByteReader& reader)
{
    reader.take(taggedMagic.size());
    if (const std::uint32_t version = reader.u32(); version != taggedVersion)
        reader.reject(fmt::format("its version is {}, and gmon.out has only version {}", version, taggedVersion));
    Gmon gmon;
    const std::array spare{reader.u32(), reader.u32(), reader.u32()};
    if (spare[0] == ARCSCOPE_MARK_0)
        gmon = {.lostCalls = spare[1], .lostSamples = spare[2]};
    while (!reader.atEnd()) {
        const std::uint8_t tag = reader.u8();
        switch (static_cast<Tag>(tag)) {
        case Tag::Histogram: {
            Gmon::Histogram histogram{reader.pointer(), reader.pointer()};
            const std::uint32_t count = reader.u32();
            histogram.samplesPerSecond = reader.u32();
            reader.take(16); // the unit's name and abbreviation
            readBins(reader, count, std::move(histogram), gmon);
            break;
        }
        case Tag::Arc: gmon.arcs.push_back({reader.pointer(), reader.pointer(), reader.u32()}); break;
        case Tag::BasicBlocks: reader.take(reader.u32(), 2 * reader.encoding().pointerSize); break;
        default: reader.reject(fmt::format("no record has the tag {}", tag));
        }
    }
    return gmon;
}

Gmon parseBsd(ByteReader& reader, bool hasMagic)
{
    Gmon::Histogram histogram{reader.pointer(), reader.pointer(), usualRate};
    const std::uint32_t arcsStart = reader.u32();
    if (hasMagic) {
        reader.u32();
        histogram.samplesPerSecond = reader.u32();
        reader.take(spareBytes);
    }
    if (arcsStart < reader.offset())
        reader.reject("its histogram has a negative size");

    Gmon gmon;
    readBins(reader, (arcsStart - reader.offset()) / 2, std::move(histogram), gmon);
    while (!reader.atEnd())
        gmon.arcs.push_back({reader.pointer(), reader.pointer(), reader.pointer()});
    return gmon;
}

} // namespace

bool isGmon(std::string_view bytes)
{
    // The version tells a profile from text that starts with the same word, and from Altera's table in memory.
    if (bytes.starts_with(taggedMagic)) {
        const std::string_view version = bytes.substr(taggedMagic.size(), 4);
        return version.size() < 4 || numberIn(version, std::endian::little) == taggedVersion ||
               numberIn(version, std::endian::big) == taggedVersion;
    }
    return std::ranges::any_of(encodings, [&](Encoding encoding) { return hasBsdMagic(bytes, encoding); });
}

bool isOldBsdGmon(std::string_view bytes)
{
    return std::ranges::any_of(encodings, [&](Encoding encoding) {
        if (bytes.size() < oldHeaderSize(encoding))
            return false;
        ByteReader reader({}, bytes, encoding);
        const std::uint64_t low = reader.pointer();
        const std::uint64_t high = reader.pointer();
        const std::uint64_t arcsStart = reader.u32();
        if (high <= low || arcsStart <= reader.offset() || arcsStart > bytes.size() || arcsStart % 2 != 0)
            return false;
        constexpr std::uint64_t widestBin = 256;
        const std::uint64_t binSize = (high - low) / ((arcsStart - reader.offset()) / 2);
        return binSize >= 1 && binSize <= widestBin && (bytes.size() - arcsStart) % (3 * encoding.pointerSize) == 0;
    });
}

Gmon parseGmon(const std::filesystem::path& file, std::string_view bytes, Encoding encoding)
{
    ByteReader reader(file, bytes, encoding);
    return bytes.starts_with(taggedMagic) ? parseTagged(reader) : parseBsd(reader, hasBsdMagic(bytes, encoding));
}

} // namespace arcscope
