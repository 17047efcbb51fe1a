#include "core/read/Inputs.h"

#include "core/support/Error.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/BinaryFormat/Magic.h>

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

/// Textual IR has no magic number, so the first line that is not a comment decides.
bool isTextualIr(llvm::StringRef text)
{
    constexpr std::array openings{"source_filename =", "target datalayout", "target triple", "define ", "declare "};
    text.consume_front("\xEF\xBB\xBF");
    for (text = text.take_front(1 << 16).ltrim(); text.starts_with(";"); text = text.split('\n').second.ltrim()) {
        if (text.starts_with("; ModuleID ="))
            return true;
    }
    const llvm::StringRef line = text.split('\n').first;
    return std::ranges::any_of(openings, [&](const char* opening) { return line.starts_with(opening); }) ||
           (line.starts_with("%") && line.contains(" = type ")) ||
           (line.starts_with("@") && (line.contains(" global ") || line.contains(" constant ")));
}

bool isPassedOver(const std::filesystem::path& path)
{
    const std::string name = path.filename();
    // Libtool keeps its objects in .libs.
    if (name.starts_with('.'))
        return name != ".libs";
    if (path.parent_path().filename() == "CMakeFiles")
        return name.find_first_not_of("0123456789.") == std::string::npos || name == "CMakeScratch" ||
               name == "CMakeTmp";
    return name == "meson-private";
}

} // namespace

InputKind kindOf(std::string_view bytes)
{
    switch (llvm::identify_magic(bytes)) {
    case llvm::file_magic::bitcode: return InputKind::Bitcode;
    case llvm::file_magic::elf_executable:
    case llvm::file_magic::elf_shared_object: return InputKind::Executable;
    case llvm::file_magic::elf_relocatable: return InputKind::Object;
    case llvm::file_magic::archive: return InputKind::Archive;
    default: return isTextualIr(bytes) ? InputKind::Bitcode : InputKind::Other;
    }
}

std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder)
{
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    std::error_code error;
    std::error_code unreadable;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        if (isPassedOver(entry->path()))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(unreadable))
            files.push_back(entry->path());
    }
    if (error)
        throw Error(folder, "cannot be listed: " + error.message(), "Check its permissions");
    std::ranges::sort(files);
    return files;
}

} // namespace arcscope
