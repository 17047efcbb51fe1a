#include "tests/support/Workspace.h"

#include "core/support/Error.h"
#include "core/support/Files.h"
#include "core/support/Installation.h"

#include <cstdlib>

namespace arcscope::test {

namespace fs = std::filesystem;

Workspace::Workspace()
{
    std::string name = (fs::temp_directory_path() / "arcscope tést-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw Error("cannot make " + name);
    m_folder = name;
}

Workspace::~Workspace()
{
    std::error_code ignored;
    fs::remove_all(m_folder, ignored);
}

fs::path Workspace::write(std::string_view name, std::string_view content) const
{
    fs::path path = m_folder / name;
    fs::create_directories(path.parent_path());
    writeFile(path, content);
    return path;
}

std::string Workspace::read(std::string_view name) const
{
    return std::string(FileContent(m_folder / name).bytes());
}

Outcome Workspace::attempt(std::vector<std::string> arguments, std::vector<std::string> environment) const
{
    if (arguments.front().starts_with("arcscope"))
        arguments.front() = installedProgram(arguments.front());
    return runProcess({.arguments = std::move(arguments),
                       .directory = m_folder,
                       .environment = std::move(environment),
                       .timeLimit = std::chrono::minutes(5)});
}

std::string Workspace::run(std::vector<std::string> arguments, std::vector<std::string> environment) const
{
    const std::string program = arguments.front();
    Outcome outcome = attempt(std::move(arguments), std::move(environment));
    if (!outcome.succeeded())
        throw Error(
            fmt::format("{}: status {}, signal {}\n{}", program, outcome.status, outcome.signal, outcome.errors));
    return std::move(outcome.output);
}

fs::path Workspace::bitcode(std::string_view name, std::string_view source, const std::vector<std::string>& flags) const
{
    fs::path output = write(name, source).replace_extension(".bc");
    std::vector<std::string> command{llvmTool("clang"), "-c", "-emit-llvm", std::string(name), "-o", output};
    command.insert(command.end(), flags.begin(), flags.end());
    run(command);
    return output;
}

fs::path testFile(std::string_view name)
{
    return fs::path(ARCSCOPE_TESTS_DIR) / name;
}

} // namespace arcscope::test
