#include "core/compile/Flags.h"

#include "core/support/LlvmErrors.h"

#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>
#include <span>

namespace arcscope {
namespace {

namespace fs = std::filesystem;
using namespace clang::options;
using Argv = llvm::SmallVector<const char*, 64>;

// clang-format off
constexpr std::array meaningOptions{
    OPT_D, OPT_U, OPT_undef, OPT_pthread, OPT_stdlib_EQ, OPT_nostdinc, OPT_nostdincxx, OPT_nostdlibinc,
    OPT_nobuiltininc, OPT_iprefix, OPT_iwithprefix, OPT_iwithprefixbefore, OPT_iwithsysroot, OPT_imacros,
    OPT_fexceptions, OPT_fno_exceptions, OPT_fcxx_exceptions, OPT_fno_cxx_exceptions, OPT_frtti, OPT_fno_rtti,
    OPT_ffreestanding, OPT_fhosted, OPT_fbuiltin, OPT_fno_builtin, OPT_fno_builtin_, OPT_fcommon, OPT_fno_common,
    OPT_fsigned_char, OPT_fno_signed_char, OPT_funsigned_char, OPT_fno_unsigned_char, OPT_fchar8__t, OPT_fno_char8__t,
    OPT_fshort_enums, OPT_fno_short_enums, OPT_fshort_wchar, OPT_fno_short_wchar, OPT_fpack_struct,
    OPT_fpack_struct_EQ, OPT_mms_bitfields, OPT_mno_ms_bitfields, OPT_fgnu89_inline, OPT_fno_gnu89_inline,
    OPT_fgnu_keywords, OPT_fno_gnu_keywords, OPT_fasm, OPT_fno_asm, OPT_fms_extensions, OPT_fms_compatibility,
    OPT_fdeclspec, OPT_fblocks, OPT_ftrigraphs, OPT_fno_trigraphs, OPT_fdollars_in_identifiers,
    OPT_fno_operator_names, OPT_fno_access_control, OPT_fdelayed_template_parsing, OPT_fcoroutines,
    OPT_fsized_deallocation, OPT_fno_sized_deallocation, OPT_faligned_allocation, OPT_fno_aligned_allocation,
    OPT_fno_threadsafe_statics, OPT_fno_use_cxa_atexit, OPT_fno_elide_constructors, OPT_ffast_math,
    OPT_fno_fast_math, OPT_flax_vector_conversions_EQ, OPT_ftemplate_depth_EQ, OPT_fconstexpr_depth_EQ,
    OPT_fconstexpr_steps_EQ, OPT_fbracket_depth_EQ, OPT_fexperimental_library, OPT_fgnuc_version_EQ,
    OPT_fmodule_file, OPT_fprebuilt_module_path};

constexpr std::array folderOptions{
    OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter, OPT_cxx_isystem, OPT_stdlibxx_isystem, OPT_F, OPT_iframework,
    OPT_isysroot, OPT__sysroot_EQ, OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT_embed_dir_EQ};

constexpr std::array machineOptions{
    OPT_m16, OPT_m32, OPT_m64, OPT_mx32, OPT_march_EQ, OPT_mcpu_EQ, OPT_mmcu_EQ, OPT_mabi_EQ, OPT_mfpu_EQ,
    OPT_mfloat_abi_EQ, OPT_msoft_float, OPT_mhard_float, OPT_mthumb, OPT_mno_thumb, OPT_mbig_endian,
    OPT_mlittle_endian, OPT_LongDouble_Group, OPT_m_x86_Features_Group, OPT_m_x86_AVX10_Features_Group,
    OPT_m_arm_Features_Group, OPT_m_ppc_Features_Group, OPT_m_mips_Features_Group, OPT_m_wasm_Features_Group};
// clang-format on

bool isAmong(const llvm::opt::Arg& argument, std::span<const ID> options)
{
    return std::ranges::any_of(options, [&](ID id) { return argument.getOption().matches(id); });
}

/// Whatever stands before the compiler only launches it: ccache, env, libtool or `cd build &&`.
Words::const_iterator findCompiler(const Words& command)
{
    static const llvm::Regex name(R"((^|[/-])(g?cc|[gc]\+\+|clang(\+\+)?)(-[0-9.]+)?(-posix|-win32)?(\.exe)?$)");
    const auto known = std::find_if(command.begin(), command.end(), [](const std::string& word) {
        return !word.starts_with('-') && word.find('=') == std::string::npos && name.match(word);
    });
    const auto compileOnly = std::ranges::find(command, "-c");
    return known < compileOnly ? known : command.begin();
}

/// Brings to the surface the options that a command holds in files or hands on to a later phase.
class Unwrapper {
public:
    explicit Unwrapper(const Origin& origin) : m_origin(origin) {}

    Argv unwrap(std::span<const std::string> words)
    {
        Argv argv;
        for (const std::string& word : words)
            argv.push_back(word.c_str());
        return withResponseFiles(withoutWrappers(withResponseFiles(argv)));
    }

private:
    Argv withResponseFiles(Argv argv)
    {
        for (const char*& word : argv) {
            if (word[0] == '@')
                word = m_strings.save('@' + (m_origin / (word + 1)).string()).data();
        }
        llvm::cl::ExpansionContext files(m_memory, llvm::cl::TokenizeGNUCommandLine);
        check(files.setCurrentDir(m_origin.workingFolder().native()).expandResponseFiles(argv));
        // CMake writes its module maps only during the build, and they are empty unless modules are used.
        llvm::erase_if(argv, [](llvm::StringRef word) { return word.starts_with("@") && word.ends_with(".modmap"); });
        for (const char* word : argv) {
            if (word[0] == '@')
                throw Error(word + 1, "the response file is missing", "Build the project once to make it");
        }
        return argv;
    }

    Argv withoutWrappers(const Argv& argv)
    {
        Argv configured;
        Argv plain;
        for (std::size_t index = 0; index < argv.size(); ++index) {
            llvm::StringRef word = argv[index];
            if (word.consume_front("-Wp,")) {
                for (const llvm::StringRef part : llvm::split(word, ','))
                    plain.push_back(m_strings.save(part).begin());
            } else if (word == "--config" && index + 1 < argv.size()) {
                readConfiguration(argv[++index], configured);
            } else if (word.consume_front("--config=")) {
                readConfiguration(word.str(), configured);
            } else if (word != "-Xclang" && word != "-Xpreprocessor") {
                word.consume_front("-Xclang=");
                plain.push_back(word.begin());
            }
        }
        configured.append(plain);
        return configured;
    }

    void readConfiguration(const fs::path& name, Argv& argv)
    {
        // A bare name belongs to the other compiler's own installation.
        if (const fs::path path = m_origin / name; name.has_parent_path() || isPresent(path)) {
            Argv words;
            llvm::cl::ExpansionContext files(m_memory, llvm::cl::tokenizeConfigFile);
            check(files.readConfigFile(path.native(), words));
            argv.append(words);
        }
    }

    const Origin& m_origin;
    llvm::BumpPtrAllocator m_memory;
    llvm::StringSaver m_strings{m_memory};
};

Language languageOf(llvm::StringRef named, const fs::path& source, const fs::path& compiler)
{
    if (!named.empty() && named != "none") {
        return llvm::StringSwitch<Language>(named)
            .Cases({"c", "cpp-output"}, Language::C)
            .Cases({"c++", "c++-cpp-output", "c++-module"}, Language::Cxx)
            .EndsWith("-header", Language::Header)
            .Default(Language::Other);
    }
    const std::string name = compiler.filename();
    const bool isCxxCompiler = llvm::StringRef(name).contains("++") || name.ends_with("cxx");
    const std::string extension = source.extension();
    return llvm::StringSwitch<Language>(extension)
        .Cases({".c", ".i"}, isCxxCompiler ? Language::Cxx : Language::C)
        .Cases({".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CC", ".CPP", ".ii", ".cppm"}, Language::Cxx)
        .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".H"}, Language::Header)
        .Default(Language::Other);
}

Optimisation optimisationOf(const llvm::opt::Arg& argument)
{
    const std::string_view level = argument.getNumValues() > 0 ? argument.getValue() : "";
    if (argument.getOption().matches(OPT_O0) || level == "0")
        return Optimisation::None;
    return level == "s" || level == "z" ? Optimisation::Size : Optimisation::Speed;
}

void addFolder(const llvm::opt::Arg& argument, const Origin& origin, Flags& flags)
{
    const std::string written = argument.getValue();
    const bool isInSysroot = written.starts_with('=') || written.starts_with("$SYSROOT");
    const std::string folder = isInSysroot ? written : (origin / written).string();
    const std::string option = argument.getOption().getPrefixedName().str();
    if (option.ends_with('='))
        flags.meaning.push_back(option + folder);
    else
        flags.meaning.insert(flags.meaning.end(), {option, folder});
    flags.includeFolders.emplace_back(folder);
}

void addForcedInclude(fs::path header, const Origin& origin, Flags& flags)
{
    if (header.extension() == ".pch" || header.extension() == ".gch")
        header.replace_extension();
    if (header.is_absolute() || isPresent(origin / header))
        header = origin / header;
    if (std::ranges::count(flags.forcedIncludes, header.native()) == 0)
        flags.forcedIncludes.push_back(header);
}

void take(const llvm::opt::Arg& argument, const llvm::opt::ArgList& all, const Origin& origin, Flags& flags)
{
    const auto is = [&](auto... ids) { return (argument.getOption().matches(ids) || ...); };
    const auto keepIn = [&](Words& words) {
        llvm::opt::ArgStringList rendered;
        argument.render(all, rendered);
        words.insert(words.end(), rendered.begin(), rendered.end());
    };
    flags.hasSysroot |= is(OPT__sysroot_EQ, OPT_isysroot);
    flags.searchesSystem &= !is(OPT_nostdinc, OPT_nostdlibinc);

    if (isAmong(argument, meaningOptions))
        keepIn(flags.meaning);
    else if (isAmong(argument, machineOptions))
        keepIn(flags.machine);
    else if (isAmong(argument, folderOptions))
        addFolder(argument, origin, flags);
    else if (is(OPT_include, OPT_include_pch))
        addForcedInclude(argument.getValue(), origin, flags);
    else if (is(OPT_O_Group))
        flags.optimisation = optimisationOf(argument);
    else if (is(OPT_target))
        flags.target = argument.getValue();
    else if (is(OPT_specs_EQ, OPT_specs))
        flags.specs += argument.getValue();
    else if (is(OPT_o))
        flags.output = origin / argument.getValue();
    else if (is(OPT_ansi))
        flags.standard = flags.language == Language::C ? "c89" : "c++98";
    // GCC passes over the standard of the other language.
    else if (is(OPT_std_EQ) && llvm::StringRef(argument.getValue()).contains("++") == (flags.language == Language::Cxx))
        flags.standard = argument.getValue();
    // Without its pragmas, parallel code calls what its source names and not a runtime's outlined functions.
    else if (is(OPT_fopenmp, OPT_fopenmp_EQ))
        flags.meaning.emplace_back("-D_OPENMP=201511");
}

} // namespace

Words splitCommand(std::string_view command)
{
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver strings(memory);
    Argv argv;
    llvm::cl::TokenizeGNUCommandLine(command, strings, argv);
    return {argv.begin(), argv.end()};
}

Flags readFlags(const Words& command, const fs::path& source, const Origin& origin)
{
    const auto compiler = findCompiler(command);
    if (const fs::path name = fs::path(*compiler).stem(); name == "cl" || name == "clang-cl")
        throw Error(source, "its command is for Microsoft's compiler", "Configure the project for GCC or clang");
    constexpr std::array<std::string_view, 4> shellOperators{"&&", "||", ";", "|"};
    const auto end = std::find_first_of(compiler + 1, command.end(), shellOperators.begin(), shellOperators.end());

    Unwrapper unwrapper(origin);
    unsigned incomplete = 0;
    unsigned lacking = 0;
    const llvm::opt::InputArgList arguments = clang::getDriverOptTable().ParseArgs(
        unwrapper.unwrap({compiler + 1, end}), incomplete, lacking, llvm::opt::Visibility(ClangOption));

    llvm::StringRef language;
    for (const llvm::opt::Arg* argument : arguments.filtered(OPT_x, OPT_INPUT)) {
        if (argument->getOption().matches(OPT_x))
            language = argument->getValue();
        else if (origin / argument->getValue() == source)
            break;
    }
    Flags flags{.compiler = *compiler, .language = languageOf(language, source, *compiler)};
    for (const llvm::opt::Arg* argument : arguments)
        take(*argument, arguments, origin, flags);
    return flags;
}

} // namespace arcscope
