#include "core/profile/Arcs.h"

#include "core/profile/ByteReader.h"
#include "core/support/Error.h"
#include "runtime/Format.h"

namespace arcscope::arcs {
namespace {

constexpr std::size_t wordSize = sizeof(std::uint64_t);

std::string textIn(ByteReader& record)
{
    const std::string_view text = record.take(record.u64());
    record.take((wordSize - text.size() % wordSize) % wordSize);
    return std::string(text);
}

Module moduleIn(ByteReader& record)
{
    Module module{Stamp{record.u64()}, textIn(record)};
    while (!record.atEnd()) {
        const std::uint64_t index = record.u64();
        module.counters.emplace_back(index, record.u64());
    }
    return module;
}

Target targetIn(ByteReader& record)
{
    Target target{Stamp{record.u64()}, record.u64(), record.u64(), Stamp{record.u64()}, record.u64()};
    if (target.callee == Stamp::None)
        target.symbol = textIn(record);
    return target;
}

/// The ring may begin in the middle of an entry, and a thread may have been in the middle of another.
void readTrace(ByteReader& record, Profile& profile)
{
    profile.traceEntriesMade = record.u64();
    const std::uint64_t first = record.u64();
    const std::size_t start = record.offset();
    while (record.remaining() >= sizeof(ArcscopeTraceEntry)) {
        const std::uint64_t position = first + (record.offset() - start) / wordSize;
        if (record.u64() != arcscopeTraceMark(position))
            continue;
        TraceEntry entry{Stamp{record.u64()}, record.u32()};
        const std::uint32_t values = record.u32();
        entry.thread = record.u32();
        entry.depth = record.u32();
        if (values > record.remaining() / wordSize)
            break;
        while (entry.values.size() < values)
            entry.values.push_back(record.u64());
        profile.trace.push_back(std::move(entry));
    }
}

void checkSum(const FileContent& file, Encoding encoding)
{
    ByteReader words(file.path(), file.bytes(), encoding);
    std::uint64_t sum = 0;
    while (words.remaining() > 3 * wordSize)
        sum = arcscopeChecksum(sum, words.u64());
    if (words.remaining() != 3 * wordSize || words.u64() != ArcscopeEndRecord || words.u64() != 1)
        throw Error(file.path(), "the profile is cut short", "Copy it again, in binary mode, or run the program again");
    if (words.u64() != sum)
        throw Error(file.path(), "the profile is damaged: its checksum is wrong", "Run the program again");
}

} // namespace

bool recognise(std::string_view bytes)
{
    return bytes.starts_with(std::string_view(ARCSCOPE_MAGIC, 5));
}

Profile parse(const FileContent& file)
{
    // A version is a small number, so its first byte tells the order.
    const std::size_t versionAt = offsetof(ArcscopeHeader, version);
    const bool isBig = file.bytes().size() > versionAt && file.bytes()[versionAt] == 0;
    const Encoding encoding{.byteOrder = isBig ? std::endian::big : std::endian::little};
    ByteReader reader(file.path(), file.bytes(), encoding);
    if (reader.take(versionAt) != std::string_view(ARCSCOPE_MAGIC, versionAt))
        throw Error(file.path(), "the profile was changed as if it were text", "Copy it again, in binary mode");
    if (const std::uint64_t version = reader.u64(); version != ArcscopeVersion)
        throw Error(file.path(),
                    fmt::format("the profile has version {}, and this Arcscope reads {}", version, +ArcscopeVersion),
                    "Install a newer Arcscope");
    checkSum(file, encoding);

    reader.u64(); // the process
    const std::uint64_t ending = reader.u64();
    reader.u64(); // the signal
    Profile profile{.interrupted = ending == ArcscopeRunning || ending == ArcscopeKilled};
    while (!reader.atEnd()) {
        const std::uint64_t kind = reader.u64();
        ByteReader record(file.path(), reader.take(reader.u64(), wordSize), encoding);
        switch (kind) {
        case ArcscopeBinaryRecord: profile.binaries.emplace_back(textIn(record)); break;
        case ArcscopeModuleRecord: profile.modules.push_back(moduleIn(record)); break;
        case ArcscopeTargetRecord: profile.targets.push_back(targetIn(record)); break;
        case ArcscopeTraceRecord: readTrace(record, profile); break;
        case ArcscopeLossRecord: profile.lostCounts = true; break;
        default: break; // A version may gain records that older readers can do without.
        }
    }
    return profile;
}

} // namespace arcscope::arcs
