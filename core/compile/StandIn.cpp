#include "core/compile/StandIn.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace arcscope {
namespace {

void define(Words& words, std::string_view name, std::string_view value = "1")
{
    words.push_back(fmt::format("-U{}", name.substr(0, name.find('('))));
    words.push_back(fmt::format("-D{}={}", name, value));
}

/// A builtin becomes an expression that evaluates its arguments, whose calls are real. Its value must be no constant,
/// or clang would leave out the branches that test it.
void addBuiltin(Words& words, std::string_view name, std::string_view type)
{
    const std::string value = type == "void" ? "(void)0" : fmt::format("({0})*({0} volatile*)4", type);
    words.push_back(fmt::format("-D__builtin_{}(...)=((void)(__VA_ARGS__),{})", name, value));
}

void addNios2Builtins(Words& words)
{
    for (const char* name :
         {"ldbio", "ldbuio", "ldhio", "ldhuio", "ldwio", "ldex", "ldsex", "rdctl", "rdprs", "stex", "stsex", "wrpie"})
        addBuiltin(words, name, "int");
    for (const char* name : {"stbio", "sthio", "stwio", "wrctl", "flushd", "flushda", "eni"})
        addBuiltin(words, name, "void");
    words.emplace_back("-D__builtin_sync()=((void)0)");

    // A custom instruction is named by its result, "n" for its number, and up to two operands.
    for (const auto& [result, type] : {std::pair{"", "void"}, {"i", "int"}, {"f", "float"}, {"p", "void*"}}) {
        for (const char* operands : {"", "i", "f", "p", "ii", "if", "ip", "fi", "ff", "fp", "pi", "pf", "pp"})
            addBuiltin(words, fmt::format("custom_{}n{}", result, operands), type);
    }
}

void addNios2(Words& words, const Flags& flags)
{
    const bool isStrict = flags.standard.starts_with('c') || flags.standard.starts_with("iso");
    for (const char* name : {"nios2", "NIOS2", "nios2_little_endian"}) {
        define(words, fmt::format("__{}", name));
        define(words, fmt::format("__{}__", name));
        if (!isStrict)
            define(words, name);
    }
    define(words, "__nios2_arch__", std::ranges::count(flags.machine, "-march=r2") > 0 ? "2" : "1");
    addNios2Builtins(words);
}

} // namespace

Words newlibIntegers()
{
    Words words;
    for (const char* kind : {"INT32", "INT_LEAST32"}) {
        define(words, fmt::format("__{}_TYPE__", kind), "long int");
        define(words, fmt::format("__U{}_TYPE__", kind), "long unsigned int");
        define(words, fmt::format("__{}_MAX__", kind), "0x7fffffffL");
        define(words, fmt::format("__U{}_MAX__", kind), "0xffffffffUL");
    }
    define(words, "__INT32_C(c)", "c##L");
    define(words, "__UINT32_C(c)", "c##UL");
    for (const char* kind : {"INT_FAST8", "INT_FAST16"}) {
        define(words, fmt::format("__{}_TYPE__", kind), "int");
        define(words, fmt::format("__U{}_TYPE__", kind), "unsigned int");
        define(words, fmt::format("__{}_MAX__", kind), "0x7fffffff");
        define(words, fmt::format("__U{}_MAX__", kind), "0xffffffffU");
    }
    return words;
}

Words standInFor(const std::string& processor, const Flags& flags)
{
    // i386 lays data out as Nios II does, but for long double: nothing is aligned to more than four bytes, and char
    // is signed.
    Words words = newlibIntegers();
    words.insert(words.end(), {"--target=i386-unknown-none-elf", "-mlong-double-64", "-mno-sse", "-mno-mmx"});
    for (const char* name : {"i386", "__i386", "__i386__", "__SEG_FS", "__SEG_GS", "__GCC_ASM_FLAG_OUTPUTS__",
                             "__FLOAT128__", "__SIZEOF_FLOAT128__"})
        words.push_back(fmt::format("-U{}", name));
    define(words, "__FLT_EVAL_METHOD__", "0");
    if (processor == "nios2") {
        addNios2(words, flags);
    } else {
        std::string capitals = processor;
        std::ranges::transform(capitals, capitals.begin(), [](unsigned char letter) { return std::toupper(letter); });
        for (const std::string& name : {processor, capitals})
            define(words, fmt::format("__{}__", name));
    }
    return words;
}

} // namespace arcscope
