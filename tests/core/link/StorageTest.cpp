#include "core/facts/Storage.h"
#include "core/support/Error.h"
#include "tests/support/Catch.h"

#include <random>

namespace arcscope::test {
namespace {

facts::Facts sample()
{
    facts::Facts facts{.source = "/project/größe.c"};
    const facts::Location location{facts.files.add("/project/größe.c"), 7};
    const facts::FunctionId caller =
        facts.functions.add({.symbol = "main", .linkage = facts::Linkage::Strong, .location = location});
    facts.calls.push_back({caller, facts.functions.add({.symbol = "puts"}), location});
    facts.vtables.push_back({"_ZTV1A", {{{-16}, {caller, std::nullopt}}}});
    return facts;
}

} // namespace

TEST_CASE("facts come back as they were stored, one module after another")
{
    const std::string one = facts::encode(sample());
    const std::string two = one + one;
    std::string_view rest = two;
    const facts::Facts back = facts::decode(rest);
    CHECK(rest == one);
    CHECK(facts::encode(back) == one);
    CHECK(back.vtables.at(0).tables.at(0).offsets == std::vector<std::int64_t>{-16});
    CHECK(back.functions[back.calls.at(0).callee].symbol == "puts");
}

TEST_CASE("damaged facts are refused")
{
    const std::string whole = facts::encode(sample());
    std::mt19937 random(1);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] = static_cast<char>(changed[at] ^ (1 + random() % 127));
        for (std::string_view bytes : {std::string_view(changed), std::string_view(whole).substr(0, at)})
            CHECK_THROWS_AS(facts::decode(bytes), Error);
    }

    facts::Facts dangling = sample();
    dangling.functions.pop_back();
    const std::string stored = facts::encode(dangling);
    std::string_view bytes = stored;
    CHECK_THROWS_AS(facts::decode(bytes), Error);
}

} // namespace arcscope::test
