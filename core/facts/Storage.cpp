#include "core/facts/Storage.h"

#include "core/support/Codec.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace arcscope::facts {
namespace {

constexpr std::string_view magic = "\x89"
                                   "ARCFACT";
constexpr std::uint64_t version = 1;
constexpr std::uint64_t largestUnpacked = 1ULL << 30;

namespace zstd = llvm::compression::zstd;

/// The plain length, and then a zstd frame.
std::string packed(const std::string& plain)
{
    llvm::SmallVector<std::uint8_t, 0> frame;
    zstd::compress(llvm::arrayRefFromStringRef(plain), frame, zstd::BestSpeedCompression);
    Encoder result;
    result.put(plain.size());
    return result.bytes.append(frame.begin(), frame.end());
}

llvm::SmallVector<std::uint8_t, 0> unpacked(std::string_view bytes)
{
    Decoder body(bytes);
    llvm::SmallVector<std::uint8_t, 0> plain;
    const std::uint64_t size = body.number();
    if (size > largestUnpacked ||
        llvm::errorToBool(zstd::decompress(llvm::arrayRefFromStringRef(body.rest()), plain, size)))
        throwUndecodable();
    return plain;
}

/// How long each table must be for the ids that were decoded.
class IdsInUse {
public:
    auto operator()(auto number) { return number; }
    FunctionId operator()(FunctionId id) { return note(id, m_functions); }
    VariableId operator()(VariableId id) { return note(id, m_variables); }
    PathId operator()(PathId id) { return note(id, m_files); }
    TallyId operator()(TallyId id) { return note(id, m_tallies); }

    bool fit(const Facts& facts) const
    {
        return m_functions <= facts.functions.size() && m_variables <= facts.variables.size() &&
               m_files <= facts.files.size() && m_tallies <= (facts.probes ? facts.probes->parts.size() : 0);
    }

private:
    template <class Id> static Id note(Id id, std::size_t& needed)
    {
        needed = std::max(needed, indexOf(id) + 1);
        return id;
    }

    std::size_t m_functions = 0;
    std::size_t m_variables = 0;
    std::size_t m_files = 0;
    std::size_t m_tallies = 0;
};

bool isWellFormed(const CountedFlow& flow)
{
    const flow::Shape& shape = flow.chart.shape;
    return !shape.open.empty() && flow.chart.lines.size() == shape.open.size() &&
           flow.chart.labels.size() == shape.jumps.size() &&
           std::ranges::all_of(
               shape.jumps, [&](flow::Shape::Jump jump) { return std::max(jump.from, jump.to) < shape.open.size(); }) &&
           flow.tallies.size() == networkOf(shape).size();
}

} // namespace

std::string encode(const Facts& facts, Packing packing)
{
    Encoder body;
    body.put(facts);
    if (packing == Packing::Zstd)
        body.bytes = packed(body.bytes);
    Encoder whole{std::string(magic)};
    whole.put(version);
    whole.put(packing);
    whole.put(llvm::xxh3_64bits(body.bytes));
    whole.put(body.bytes);
    return std::move(whole.bytes);
}

std::vector<std::string_view> split(std::string_view bytes)
{
    std::vector<std::string_view> modules;
    for (std::size_t start = 0; (start = bytes.find_first_not_of('\0', start)) != std::string_view::npos;) {
        Decoder whole(bytes.substr(start));
        try {
            whole.take(magic.size());
            whole.number(); // the version
            whole.number(); // the packing
            whole.number(); // the checksum
            whole.take(whole.number());
        } catch (const Error&) {
            modules.push_back(bytes.substr(start));
            break;
        }
        modules.push_back(bytes.substr(start, bytes.size() - start - whole.rest().size()));
        start += modules.back().size();
    }
    return modules;
}

Facts decode(std::string_view& bytes)
{
    Decoder whole(bytes);
    if (whole.take(magic.size()) != magic)
        throwUndecodable();
    if (const std::uint64_t found = whole.number(); found != version)
        throw Error(fmt::format("its Arcscope facts have version {}, and this Arcscope reads {}", found, version));
    const std::uint64_t packing = whole.number();
    const std::uint64_t checksum = whole.number();
    Decoder<IdsInUse> body(whole.take(whole.number()));
    if (checksum != llvm::xxh3_64bits(llvm::StringRef(body.rest())))
        throwUndecodable();

    llvm::SmallVector<std::uint8_t, 0> plain;
    if (packing != indexOf(Packing::Plain)) {
        plain = unpacked(body.rest());
        body = Decoder<IdsInUse>(llvm::toStringRef(plain));
    }
    Facts facts;
    body.get(facts);
    if (!body.witness().fit(facts) || (facts.probes && !std::ranges::all_of(facts.probes->flows, isWellFormed)))
        throwUndecodable();
    bytes = whole.rest();
    return facts;
}

} // namespace arcscope::facts
