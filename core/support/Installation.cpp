#include "core/support/Installation.h"

namespace arcscope {
namespace {

const std::filesystem::path& root()
{
    static const auto path = [] {
        const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        return folder.string().ends_with("/lib/arcscope") ? folder.parent_path().parent_path() : folder.parent_path();
    }();
    return path;
}

} // namespace

std::filesystem::path installedProgram(std::string_view name)
{
    return root() / "bin" / name;
}

std::filesystem::path installedPart(std::string_view name)
{
    return root() / "lib/arcscope" / name;
}

std::filesystem::path installedData(std::string_view name)
{
    return root() / "share/arcscope" / name;
}

std::filesystem::path llvmTool(std::string_view name)
{
    return std::filesystem::path(ARCSCOPE_LLVM_TOOLS) / name;
}

} // namespace arcscope
