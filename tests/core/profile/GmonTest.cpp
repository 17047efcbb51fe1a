#include "core/profile/Gmon.h"

#include "core/support/Error.h"
#include "tests/support/Catch.h"

#include <random>

namespace arcscope::test {
namespace {

enum class Layout : std::uint8_t { Tagged, Bsd, OldBsd };

/// Four bins over 0x1000 to 0x1010, and two arcs.
std::string sample(Layout layout, Encoding encoding)
{
    std::string bytes;
    const auto put = [&](unsigned size, std::initializer_list<std::uint64_t> numbers) {
        for (const std::uint64_t number : numbers) {
            for (unsigned i = 0; i < size; ++i)
                bytes += static_cast<char>(number >> 8 * (encoding.byteOrder == std::endian::big ? size - 1 - i : i));
        }
    };
    const unsigned pointer = encoding.pointerSize;
    if (layout == Layout::Tagged) {
        bytes = "gmon";
        put(4, {1, 0, 0, 0});
        put(1, {2}); // basic blocks, which are skipped
        put(4, {1});
        put(pointer, {0x1004, 9});
        put(1, {0});
        put(pointer, {0x1000, 0x1010});
        put(4, {4, 100, 0, 0, 0, 0});
    } else {
        put(pointer, {0x1000, 0x1010});
        put(4, {2 * pointer + (layout == Layout::Bsd ? 24 : 4) + 8});
        if (layout == Layout::Bsd)
            put(4, {0x51879, 100, 0, 0, 0});
    }
    put(2, {0, 3, 0, 65535});
    for (const std::uint64_t count : {7U, 4'000'000'000U}) {
        if (layout == Layout::Tagged)
            put(1, {1});
        put(pointer, {0x1000, 0x1008});
        put(layout == Layout::Tagged ? 4 : pointer, {count});
    }
    return bytes;
}

} // namespace

TEST_CASE("every layout, width and byte order of gmon.out gives the same values")
{
    const Layout layout = GENERATE(Layout::Tagged, Layout::Bsd, Layout::OldBsd);
    const Encoding encoding{GENERATE(4U, 8U), GENERATE(std::endian::little, std::endian::big)};
    const std::string bytes = sample(layout, encoding);
    CHECK((layout == Layout::OldBsd ? isOldBsdGmon(bytes) : isGmon(bytes)));

    const Gmon gmon = parseGmon("gmon.out", bytes, encoding);
    REQUIRE(gmon.histograms.size() == 1);
    CHECK(gmon.histograms[0].high == 0x1010);
    CHECK(gmon.histograms[0].samplesPerSecond == 100);
    CHECK(gmon.histograms[0].bins == std::vector<std::uint16_t>{0, 3, 0, 65535});
    REQUIRE(gmon.arcs.size() == 2);
    CHECK(gmon.arcs[1].from == 0x1000);
    CHECK(gmon.arcs[1].self == 0x1008);
    CHECK(gmon.arcs[1].count == 4'000'000'000U);
    CHECK_THROWS_WITH(parseGmon("gmon.out", bytes.substr(0, bytes.size() - 1), encoding),
                      mentions("gmon.out: the profile is truncated"));
}

TEST_CASE("text and zeros are not taken for gmon.out")
{
    const std::string bytes = GENERATE(std::string("gmon.out is written at exit, into the current folder"),
                                       std::string(4096, '\0'), std::string());
    CHECK_FALSE(isGmon(bytes));
    CHECK_FALSE(isOldBsdGmon(bytes));
}

TEST_CASE("a damaged gmon.out is read, or refused by name")
{
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string bytes = sample(static_cast<Layout>(round % 3), {});
        bytes[random() % bytes.size()] = static_cast<char>(random());
        try {
            parseGmon("gmon.out", bytes, {});
        } catch (const Error& error) {
            refused += 1;
            REQUIRE(std::string_view(error.what()).starts_with("gmon.out: the profile is "));
        }
    }
    CHECK(refused > 100);
}

TEST_CASE("a number with more digits than 64 bits need is refused")
{
    const std::string overlong = std::string(12, '\x80') + '\0';
    CHECK(ByteReader("p", "\x81\x01", {}).leb128() == 129);
    CHECK_THROWS_WITH(ByteReader("p", overlong, {}).leb128(), mentions("p: the profile is damaged"));
}

} // namespace arcscope::test
