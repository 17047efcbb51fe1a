#include "core/read/Containers.h"

#include "core/facts/Storage.h"
#include "core/read/Inputs.h"
#include "core/support/LlvmErrors.h"

#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Endian.h>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view bitcodeMagic = "BC\xC0\xDE";

/// A linker joins the sections of its objects end to end, with zeros between. Each file of bitcode is the magic number
/// and then blocks, each of which starts with two words: its kind, and its length in words.
std::vector<std::string_view> splitBitcode(std::string_view section)
{
    std::vector<std::string_view> files;
    for (std::size_t start = 0; (start = section.find(bitcodeMagic, start)) != std::string_view::npos;) {
        std::size_t end = start + bitcodeMagic.size();
        while (end + 8 <= section.size() && (section[end] & 3) == 1)
            end += 8 + 4 * std::size_t{llvm::support::endian::read32le(section.data() + end + 4)};
        files.push_back(section.substr(start, end - start));
        start = end;
    }
    return files;
}

void unpackElf(const Piece& whole, Contents& contents)
{
    const auto object = undamaged(
        whole.name, llvm::object::ObjectFile::createELFObjectFile(llvm::MemoryBufferRef(whole.bytes, ""), false));
    checkUndamaged(whole.name, object->initContent());

    const std::size_t before = contents.pieces.size();
    bool gccLto = false;
    bool rustMetadata = false;
    for (const llvm::object::SectionRef& section : object->sections()) {
        const std::string_view name = undamaged(whole.name, section.getName());
        gccLto |= name.starts_with(".gnu.lto_");
        rustMetadata |= name == ".rmeta";
        if (name == facts::sectionName) {
            const std::string_view bytes = undamaged(whole.name, section.getContents());
            for (const std::string_view module : facts::split(bytes))
                contents.pieces.push_back({Piece::Kind::Facts, whole.name, module, whole.file});
        } else if (name == ".llvmbc" || name == ".llvm.lto") {
            for (const std::string_view bitcode : splitBitcode(undamaged(whole.name, section.getContents())))
                contents.pieces.push_back({Piece::Kind::Bitcode, whole.name, bitcode, whole.file});
        }
    }
    if (contents.pieces.size() == before && !rustMetadata)
        contents.native.push_back({whole.name, gccLto                                      ? NativeCode::Kind::GccLto
                                               : whole.name.native().ends_with(".rcgu.o)") ? NativeCode::Kind::Rust
                                                                                           : NativeCode::Kind::Plain});
}

void unpackOne(const Piece& whole, Contents& contents)
{
    const InputKind kind = kindOf(whole.bytes);
    if (kind == InputKind::Bitcode)
        contents.pieces.push_back(whole);
    else if (kind == InputKind::Object || kind == InputKind::Executable)
        unpackElf(whole, contents);
}

void unpackArchive(const FileContent& file, Contents& contents)
{
    const std::string path = file.path();
    const auto archive = undamaged(path, llvm::object::Archive::create(llvm::MemoryBufferRef(file.bytes(), path)));
    std::vector<llvm::object::Archive::Child> members;
    llvm::Error error = llvm::Error::success();
    for (const llvm::object::Archive::Child& member : archive->children(error))
        members.push_back(member);
    checkUndamaged(path, std::move(error));

    for (const llvm::object::Archive::Child& member : members) {
        if (archive->isThin()) {
            const FileContent outside(undamaged(path, member.getFullName()));
            unpackOne({Piece::Kind::Bitcode, outside.path(), outside.bytes(), outside}, contents);
        } else {
            const fs::path name = fmt::format("{}({})", path, undamaged(path, member.getName()).str());
            unpackOne({Piece::Kind::Bitcode, name, undamaged(path, member.getBuffer()), file}, contents);
        }
    }
}

} // namespace

Contents unpack(const FileContent& file)
{
    Contents contents;
    if (kindOf(file.bytes()) == InputKind::Archive)
        unpackArchive(file, contents);
    else
        unpackOne({Piece::Kind::Bitcode, file.path(), file.bytes(), file}, contents);
    return contents;
}

} // namespace arcscope
