#include "core/compile/Database.h"
namespace arcscope {
bool isCompilationDatabase(std::string_view)
{
    return false;
}
std::vector<Compilation> readDatabase(const FileContent&, const Job&)
{
    return {};
}
Compiled compile(const Compilation&, const std::stop_token&)
{
    return {};
}
} // namespace arcscope
