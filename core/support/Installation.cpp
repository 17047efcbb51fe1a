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

std::string stampOf(const std::filesystem::path& program)
{
    std::error_code missing;
    return std::to_string(std::filesystem::file_size(program, missing)) + ' ' +
           std::to_string(std::filesystem::last_write_time(program, missing).time_since_epoch().count());
}

} // namespace arcscope
