#include "core/names/ShortName.h"
#include "core/names/Symbols.h"
#include "tests/support/Catch.h"

#include <random>

using namespace arcscope;

TEST_CASE("variants, thunks and clones share one canonical symbol")
{
    const auto [symbol, canonical] = GENERATE(table<std::string, std::string>({
        {"_ZN3geo6SquareD0Ev", "_ZN3geo6SquareD1Ev"},
        {"_ZThn8_N3geo6SquareD0Ev", "_ZN3geo6SquareD1Ev"},
        {"_ZTv0_n32_N3geo6Writer5flushEv", "_ZN3geo6Writer5flushEv"},
        {"_ZTch0_v0_n24_N1B5cloneEv", "_ZN1B5cloneEv"},
        {"_ZN1BCI21AEi", "_ZN1BCI11AEi"},
        {"_ZN2C23runEv", "_ZN2C23runEv"},
        {"parse.part.0.cold", "parse"},
        {"_ZL4stepv.llvm.123", "_ZL4stepv"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"_GLOBAL__sub_I_main.cpp", "_GLOBAL__sub_I_main.cpp"},
        {"_ZTh", "_Z"},
    }));
    CHECK(canonicalSymbol(symbol) == canonical);
}

TEST_CASE("a symbol gives its name without a return type, cut at its last scope")
{
    const auto [symbol, qualified, name] = GENERATE(table<std::string, std::string, std::string>({
        {"_ZNK3geo6Square4areaEv", "geo::Square::area() const", "area() const"},
        {"_ZN2ns3maxIiEET_S1_", "ns::max<int>(int)", "max<int>(int)"},
        {"_ZZ4mainENK3$_0clEi", "main::$_0::operator()(int) const", "operator()(int) const"},
        {"_ZN1A4nameB5cxx11Ev", "A::name()", "name()"},
        {"_ZTSN3geo5ShapeE", "geo::Shape", "Shape"},
        {"_ZN37_$LT$app..Dog$u20$as$u20$app..Pet$GT$4name17h0123456789abcdefE", "app::Dog::name", "name"},
        {"_RNvMCs123_3appNtB2_3Dog4bark", "app::Dog::bark", "bark"},
        {"plain\x01\xff", "plain\uFFFD\uFFFD", "plain\uFFFD\uFFFD"},
    }));
    CHECK(demangle(symbol).qualified == qualified);
    CHECK(demangle(symbol).name() == name);
}

TEST_CASE("a long name loses its least telling parts first")
{
    const std::string name = "ns::Map<std::pair<int, char>>::operator<<(std::ostream&) const";
    CHECK(shortName(name, 100) == name);
    CHECK(shortName(name, 56) == "ns::Map<std::pair<…>>::operator<<(std::ostream&) const");
    CHECK(shortName(name, 45) == "ns::Map<…>::operator<<(std::ostream&) const");
    CHECK(shortName(name, 31) == "ns::Map<…>::operator<<(…) const");
    CHECK(shortName(name, 22) == "…::operator<<(…) const");
    CHECK(shortName("größenordnung", 5) == "größ…");
    CHECK(bareName(name) == "ns::Map::operator<<");
    CHECK(bareName("(anonymous namespace)::A::operator()(int) &&") == "A::operator()");
}

TEST_CASE("damaged symbols give some name, and it can be shortened")
{
    std::mt19937 random(7);
    for (int round = 0; round < 3000; ++round) {
        std::string symbol = "_ZThn8_NSt6vectorISt10unique_ptrIN3geo5ShapeESt14default_deleteIS2_EESaIS5_EED2Ev";
        symbol[random() % symbol.size()] = static_cast<char>(random());
        symbol.resize(1 + random() % symbol.size());
        const SourceName name = demangle(canonicalSymbol(symbol));
        REQUIRE(name.nameStart <= name.qualified.size());
        REQUIRE(shortName(name.qualified, 8).size() <= 8 * 4);
    }
}
