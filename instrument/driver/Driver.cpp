#include "instrument/driver/Driver.h"

#include "core/support/Error.h"
#include "core/support/Installation.h"

#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>

namespace arcscope::instrument {
namespace {

using namespace clang::options;
using llvm::opt::Arg;
using llvm::opt::ArgList;
using Words = std::vector<std::string>;

bool isOurs(llvm::StringRef word)
{
    return word.starts_with("--arcscope-");
}

void addForCompiler(Words& words, std::initializer_list<std::string> options)
{
    for (const std::string& option : options)
        words.insert(words.end(), {"-Xclang", option});
}

void addForPass(Words& words, llvm::StringRef option)
{
    addForCompiler(words, {"-mllvm", option.str()});
}

void addOwnOption(Words& words, llvm::StringRef word)
{
    const auto [name, value] = word.split('=');
    const bool known = word == "--arcscope-edges" || (name == "--arcscope-trace" && !value.empty()) ||
                       (name == "--arcscope-trace-at" && llvm::is_contained({"blocks", "exits", "both"}, value));
    if (!known)
        throw Error(fmt::format("unknown option '{}'. Ours are --arcscope-edges, --arcscope-trace=PATTERN and "
                                "--arcscope-trace-at=blocks|exits|both.",
                                word.str()));
    addForPass(words, word);
}

/// Whether clang's front end turns some input into code, as it does not for objects, assembly and bitcode.
bool compilesSource(const ArgList& arguments)
{
    if (arguments.hasArg(OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only))
        return false;
    llvm::StringRef language = "none";
    for (const Arg* argument : arguments.filtered(OPT_x, OPT_INPUT)) {
        if (argument->getOption().matches(OPT_x))
            language = argument->getValue();
        else if (language != "none"
                     ? language.starts_with("c") || language.starts_with("objective")
                     : llvm::is_contained({".c", ".i", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CC", ".CPP", ".ii",
                                           ".cppm", ".m", ".mm", ".h", ".hh", ".hpp", ".hxx"},
                                          llvm::sys::path::extension(argument->getValue())))
            return true;
    }
    return false;
}

bool links(const ArgList& arguments)
{
    if (arguments.hasArg(OPT_Action_Group, OPT_M, OPT_MM, OPT_r, OPT_emit_static_lib))
        return false;
    llvm::StringRef language;
    for (const Arg* argument : arguments) {
        if (argument->getOption().matches(OPT_x))
            language = argument->getValue();
        const bool isFile = argument->getOption().matches(OPT_INPUT);
        const bool isHeader = language.ends_with("-header") ||
                              (isFile && llvm::sys::path::extension(argument->getValue()).starts_with(".h"));
        if ((isFile && !isHeader) || argument->getOption().matches(OPT_l))
            return true;
    }
    return false;
}

/// The facts need debug information and type tests. The pass takes out again what the user did not ask for.
void addSourceOptions(Words& words, const ArgList& arguments)
{
    const Arg* level = arguments.getLastArg(OPT_g_Group);
    const Arg* amount = arguments.getLastArg(OPT_gN_Group);
    const auto is = [&](auto... ids) { return amount && (amount->getOption().matches(ids) || ...); };
    const bool none = !level || (level == amount && is(OPT_g0, OPT_ggdb0));
    if (none || (level == amount && is(OPT_gline_tables_only, OPT_ggdb1, OPT_gline_directives_only))) {
        words.emplace_back("-g");
        addForPass(words, none ? "-arcscope-debug-info=none" : "-arcscope-debug-info=lines");
    }
    if (!arguments.hasFlag(OPT_fwhole_program_vtables, OPT_fno_whole_program_vtables, false) &&
        !arguments.hasArg(OPT_fvirtual_function_elimination)) {
        addForCompiler(words, {"-flto-unit", "-fwhole-program-vtables"});
        addForPass(words, "-arcscope-drop-type-tests");
    }
    // When it optimises, clang calls a base's destructor in place of one that has nothing to do.
    if (const Arg* optimisation = arguments.getLastArg(OPT_O_Group);
        optimisation && !optimisation->getOption().matches(OPT_O0))
        addForCompiler(words, {"-mno-constructor-aliases"});
}

void addRuntime(Words& words, const ArgList& arguments)
{
    Words options;
    if (arguments.hasArg(OPT_shared)) {
        const std::filesystem::path library = installedPart("libarcscope-rt.so.1");
        options = {library, "-rpath", library.parent_path()};
    } else {
        options = {"--push-state", "--whole-archive", installedPart("libarcscope-rt.a"), "--pop-state"};
        if (!arguments.hasArg(OPT_static, OPT_static_pie))
            options.insert(options.end(),
                           {"--export-dynamic-symbol=__arcscope_*", "--export-dynamic-symbol=arcscope_*"});
    }
    for (const std::string& option : options)
        words.insert(words.end(), {"-Xlinker", option});
}

} // namespace

Words instrumented(std::span<const char* const> given)
{
    llvm::BumpPtrAllocator memory;
    llvm::SmallVector<const char*, 64> expanded(given.begin(), given.end());
    // Clang tells of a response file that cannot be read.
    llvm::consumeError(
        llvm::cl::ExpansionContext(memory, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(expanded));

    const std::string plugin = installedPart("arcscope-pass.so");
    Words added{"--start-no-unused-arguments", "-D__ARCSCOPE__", "-idirafter", installedData("include"),
                "-fpass-plugin=" + plugin};
    addForCompiler(added, {"-load", plugin});
    for (const char* word : llvm::make_filter_range(expanded, isOurs))
        addOwnOption(added, word);

    // A response file may be too long for a command line, so it stays unless it holds an option of ours.
    const bool unfold = llvm::count_if(expanded, isOurs) != llvm::count_if(given, isOurs);
    Words words = unfold ? Words(expanded.begin(), expanded.end()) : Words(given.begin(), given.end());
    std::erase_if(words, isOurs);
    llvm::erase_if(expanded, isOurs);

    unsigned incomplete = 0;
    unsigned lacking = 0;
    const llvm::opt::InputArgList arguments =
        clang::getDriverOptTable().ParseArgs(expanded, incomplete, lacking, llvm::opt::Visibility(ClangOption));
    if (lacking > 0)
        return words;
    if (compilesSource(arguments))
        addSourceOptions(added, arguments);
    if (links(arguments))
        addRuntime(added, arguments);
    added.emplace_back("--end-no-unused-arguments");
    words.insert(std::ranges::find(words, "--"), added.begin(), added.end());
    return words;
}

} // namespace arcscope::instrument
