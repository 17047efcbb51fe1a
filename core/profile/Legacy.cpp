#include "core/profile/Legacy.h"

#include "core/profile/ByteReader.h"
#include "core/support/Error.h"

#include <llvm/Support/MathExtras.h>

namespace arcscope {
namespace {

enum Packet : std::uint8_t { CommandLine = 1, Functions, Blocks, Edges, Paths, Trace, OptimalEdges };

constexpr std::uint32_t uncounted = UINT32_MAX;

/// Each packet is in its writer's order, which its small type shows.
std::endian orderOf(std::string_view packet)
{
    return packet.starts_with('\0') ? std::endian::big : std::endian::little;
}

void addPacket(ByteReader& reader, LegacyProfile::Counters& sums)
{
    const std::uint32_t count = reader.u32();
    const std::string_view words = reader.take(count, 4);
    if (!sums.empty() && sums.size() != count)
        reader.reject("its runs have different numbers of counters, so they are of different programs");
    sums.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (const std::uint64_t value = numberIn(words.substr(4 * i, 4), reader.encoding().byteOrder);
            value != uncounted)
            sums[i] = sums[i].value_or(0) + value;
    }
}

} // namespace

bool isLegacyProfile(std::string_view bytes)
{
    const auto wordAt = [&](std::uint64_t at) {
        return at + 4 <= bytes.size() ? numberIn(bytes.substr(at, 4), orderOf(bytes)) : 0;
    };
    const std::uint64_t next = wordAt(8 + llvm::alignTo(wordAt(4), 4));
    return wordAt(0) == CommandLine && next > CommandLine && next <= OptimalEdges;
}

LegacyProfile parseLegacyProfile(const FileContent& file)
{
    LegacyProfile profile;
    for (std::size_t at = 0; at < file.bytes().size();) {
        ByteReader reader(file.path(), file.bytes(), {4, orderOf(file.bytes().substr(at))});
        reader.take(at);
        switch (reader.u32()) {
        case CommandLine: reader.take(llvm::alignTo(reader.u32(), 4)); break;
        case Functions: addPacket(reader, profile.functions); break;
        case Blocks: addPacket(reader, profile.blocks); break;
        case Edges: addPacket(reader, profile.edges); break;
        case OptimalEdges: addPacket(reader, profile.optimalEdges); break;
        case Trace: reader.take(reader.u32(), 4); break;
        case Paths:
            for (std::uint32_t functions = reader.u32(); functions > 0; --functions) {
                reader.u32();
                reader.take(reader.u32(), 8);
            }
            break;
        default: reader.reject("a packet is of no known type");
        }
        at = reader.offset();
    }
    if (profile.functions.empty() && profile.blocks.empty() && profile.edges.empty() && profile.optimalEdges.empty())
        throw Error(file.path(), "this llvmprof.out holds paths or a trace, and no counts of edges",
                    "Instrument with -insert-edge-profiling");
    return profile;
}

} // namespace arcscope
