#include "core/read/Libraries.h"

#include "core/support/LlvmErrors.h"

#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/DataExtractor.h>

#include <cstdlib>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

/// The strings of the dynamic section, by tag.
using Dynamic = std::multimap<std::uint64_t, llvm::StringRef>;

Dynamic dynamicStringsOf(const FileContent& file)
{
    const auto object =
        undamaged(file.path(), llvm::object::ObjectFile::createELFObjectFile(llvm::MemoryBufferRef(file.bytes(), "")));
    llvm::StringRef entries;
    llvm::StringRef strings;
    for (const llvm::object::SectionRef& section : object->sections()) {
        if (const llvm::StringRef name = undamaged(file.path(), section.getName()); name == ".dynamic")
            entries = undamaged(file.path(), section.getContents());
        else if (name == ".dynstr")
            strings = undamaged(file.path(), section.getContents());
    }
    Dynamic dynamic;
    const unsigned width = object->getBytesInAddress();
    const llvm::DataExtractor data(entries, object->isLittleEndian(), width);
    for (std::uint64_t at = 0; data.isValidOffsetForDataOfSize(at, 2 * width);) {
        const std::uint64_t tag = data.getAddress(&at);
        dynamic.emplace(tag, strings.substr(data.getAddress(&at)).split('\0').first);
    }
    return dynamic;
}

void addFolders(llvm::StringRef list, const fs::path& origin, std::vector<fs::path>& folders)
{
    for (llvm::StringRef folder : llvm::split(list, ':')) {
        if (folder.consume_front("$ORIGIN") || folder.consume_front("${ORIGIN}"))
            folders.emplace_back(origin.string() + folder.str());
        else if (!folder.empty())
            folders.emplace_back(folder.str());
    }
}

} // namespace

std::vector<fs::path> librariesOf(const FileContent& executable)
{
    const Dynamic dynamic = dynamicStringsOf(executable);
    const auto strings = [&](std::uint64_t tag) {
        return llvm::make_second_range(llvm::make_range(dynamic.equal_range(tag)));
    };
    std::error_code missing;
    const fs::path origin = fs::canonical(executable.path(), missing).parent_path();

    std::vector<fs::path> folders;
    for (const llvm::StringRef list : strings(llvm::ELF::DT_RPATH))
        addFolders(list, origin, folders);
    addFolders(std::getenv("LD_LIBRARY_PATH"), origin, folders);
    for (const llvm::StringRef list : strings(llvm::ELF::DT_RUNPATH))
        addFolders(list, origin, folders);
    addFolders("$ORIGIN:$ORIGIN/../lib:/usr/local/lib:/usr/lib:/usr/lib64:/usr/lib/" ARCSCOPE_MULTIARCH, origin,
               folders);

    std::vector<fs::path> libraries;
    for (const llvm::StringRef name : strings(llvm::ELF::DT_NEEDED)) {
        const auto holder = std::ranges::find_if(
            folders, [&](const fs::path& folder) { return fs::is_regular_file(folder / name.str(), missing); });
        if (holder != folders.end())
            libraries.push_back((*holder / name.str()).lexically_normal());
    }
    return libraries;
}

} // namespace arcscope
