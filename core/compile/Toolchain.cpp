#include "core/compile/Toolchain.h"

#include "core/compile/StandIn.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/VersionTuple.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <cstdlib>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

/// The file behind a compiler's name, or an empty path. Launchers pose as compilers through links, and are passed by.
fs::path locate(const fs::path& compiler, const Origin& origin)
{
    std::vector<fs::path> candidates;
    if (compiler.has_parent_path())
        candidates.push_back(origin / compiler);
    const char* searchPath = std::getenv("PATH");
    for (const llvm::StringRef folder : llvm::split(searchPath ? searchPath : "", ':'))
        candidates.push_back(folder.str() / compiler.filename());
    for (const fs::path& candidate : candidates) {
        std::error_code missing;
        fs::path real = fs::canonical(candidate, missing);
        if (!missing && !llvm::is_contained({"ccache", "sccache", "distcc", "icecc"}, real.filename().native()))
            return real;
    }
    return {};
}

std::vector<fs::path> childrenOf(const fs::path& folder)
{
    std::error_code missing;
    std::vector<fs::path> children(fs::directory_iterator(folder, missing), {});
    std::ranges::sort(children);
    return children;
}

fs::path firstPresent(std::initializer_list<fs::path> paths)
{
    const auto* found = std::ranges::find_if(paths, isPresent);
    return found == paths.end() ? fs::path() : *found;
}

llvm::VersionTuple versionOf(llvm::StringRef text)
{
    llvm::VersionTuple version;
    return version.tryParse(text.split('-').first) ? llvm::VersionTuple() : version;
}

llvm::Triple tripleOf(const std::string& name)
{
    return llvm::Triple(llvm::Triple::normalize(name));
}

} // namespace

Toolchain::Toolchain(const std::string& compiler, const Origin& origin)
{
    static const llvm::Regex shape(R"(^((.+)-)?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-([0-9.]+))?(-[a-z0-9]+|\.exe)?$)");
    const fs::path real = locate(compiler, origin);
    m_prefix = real.parent_path().parent_path();
    // `cc` tells little, but the file that it leads to may be x86_64-linux-gnu-gcc-12.
    for (const std::string name : {real.filename(), fs::path(compiler).filename()}) {
        llvm::SmallVector<llvm::StringRef> parts;
        if (!shape.match(name, &parts))
            continue;
        if (parts[3] != "cc" && parts[3] != "c++")
            m_isGcc = parts[3].starts_with("g") && !real.filename().native().starts_with("clang");
        if (parts[2].contains('-') || tripleOf(parts[2].str()).getArch() != llvm::Triple::UnknownArch)
            m_triple = parts[2];
        if (!parts[5].empty())
            m_version = parts[5];
    }
    if (!real.empty() && (m_isGcc || !m_triple.empty()))
        findGccFolder();
}

void Toolchain::findGccFolder()
{
    const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
    const unsigned major = versionOf(m_version).getMajor();
    for (const char* library : {"lib/gcc", "lib/gcc-cross", "lib64/gcc"}) {
        for (const fs::path& target : childrenOf(m_prefix / library)) {
            const std::string name = target.filename();
            if (m_triple.empty() ? tripleOf(name).getArch() != host.getArch() : name != m_triple)
                continue;
            for (const fs::path& folder : childrenOf(target)) {
                const llvm::VersionTuple version = versionOf(folder.filename().native());
                if ((major == 0 || version.getMajor() == major) && version > versionOf(m_gccFolder.filename().native()))
                    m_gccFolder = folder;
            }
        }
    }
    if (!m_gccFolder.empty()) {
        m_isGcc = true;
        m_version = versionOf(m_gccFolder.filename().native()).getAsString();
    }
}

bool Toolchain::isBareMetal() const
{
    return m_isGcc && !m_triple.empty() && tripleOf(m_triple).getOS() == llvm::Triple::UnknownOS;
}

std::string Toolchain::defaultStandard(Language language) const
{
    const unsigned major = versionOf(m_version).getMajor();
    const auto before = [&](unsigned gcc, unsigned clang) { return major != 0 && major < (m_isGcc ? gcc : clang); };
    if (language == Language::C) {
        if (m_isGcc && major >= 15)
            return "gnu23";
        return before(5, 0) ? "gnu89" : before(8, 11) ? "gnu11" : "gnu17";
    }
    if (m_isGcc && major >= 16)
        return "gnu++20";
    return before(6, 6) ? "gnu++98" : before(11, 16) ? "gnu++14" : "gnu++17";
}

Words Toolchain::target(const Flags& flags) const
{
    const std::string& name = flags.target.empty() ? m_triple : flags.target;
    const llvm::Triple triple = tripleOf(name);
    if (!name.empty() && triple.getArch() == llvm::Triple::UnknownArch)
        return standInFor(name.substr(0, name.find('-')), flags);

    Words words = flags.machine;
    if (!name.empty())
        words.push_back("--target=" + name);
    if (isBareMetal() && triple.isARM())
        words.emplace_back("-fshort-enums");
    const auto is32Bit = [](llvm::StringRef word) { return word.starts_with("-march=rv32"); };
    if (isBareMetal() && (triple.isArch32Bit() || llvm::any_of(flags.machine, is32Bit)))
        llvm::append_range(words, newlibIntegers());
    return words;
}

Words Toolchain::defaults(const Flags& flags) const
{
    Words words = target(flags);
    words.push_back("-std=" + (flags.standard.empty() ? defaultStandard(flags.language) : flags.standard));
    // glibc would take this as leave to use what only GCC has.
    if (isBareMetal() && !m_version.empty())
        words.push_back("-fgnuc-version=" + m_version);
    if (const unsigned major = versionOf(m_version).getMajor(); !m_isGcc && major != 0 && major < 19)
        words.emplace_back("-fno-sized-deallocation");
    return words;
}

Words Toolchain::bareMetalHeaders(const Flags& flags) const
{
    const fs::path library = firstPresent({m_prefix / m_triple / "include", m_prefix / "lib" / m_triple / "include",
                                           m_prefix / "lib" / m_triple.substr(0, m_triple.find('-')) / "include"});
    Words words{"-nostdlibinc"};
    const auto add = [&](const char* option, const fs::path& folder) {
        if (folder.is_absolute() && isPresent(folder))
            words.insert(words.end(), {option, folder});
    };
    if (flags.language == Language::Cxx) {
        const fs::path cxx = library / "c++" / m_gccFolder.filename();
        for (const fs::path& folder : {cxx, cxx / m_triple, cxx / "backward"})
            add("-isystem", folder);
    }
    if (llvm::StringRef(flags.specs).contains("picolibc"))
        add("-idirafter", m_prefix / "lib/picolibc" / m_triple / "include");
    if (llvm::StringRef(flags.specs).contains("nano"))
        add("-idirafter", firstPresent({library / "newlib-nano", library / "nano"}));
    if (flags.hasSysroot)
        words.insert(words.end(), {"-idirafter", "=/include", "-idirafter", "=/usr/include"});
    add("-idirafter", library);
    return words;
}

Words Toolchain::systemHeaders(const Flags& flags) const
{
    if (!flags.searchesSystem)
        return {};
    if (isBareMetal())
        return bareMetalHeaders(flags);
    if (m_gccFolder.empty())
        return {};
    Words words{"--gcc-install-dir=" + m_gccFolder.string()};
    const fs::path sysroot = firstPresent({m_prefix / m_triple / "sysroot", m_prefix / m_triple / "libc"});
    if (!flags.hasSysroot && !sysroot.empty())
        words.push_back("--sysroot=" + sysroot.string());
    return words;
}

fs::path Toolchain::gccHeaders() const
{
    return m_gccFolder.empty() ? fs::path() : m_gccFolder / "include";
}

} // namespace arcscope
