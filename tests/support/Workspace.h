#pragma once

#include "core/support/Process.h"

namespace arcscope::test {

/// A scratch folder in which a test writes sources, and runs real compilers and programs.
/// Its path holds a space and an accent, as users' paths do.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    const std::filesystem::path& folder() const { return m_folder; }
    std::filesystem::path operator/(std::string_view name) const { return m_folder / name; }

    /// Makes folders as needed, and returns the file's path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;
    std::string read(std::string_view name) const;

    /// Runs a program in the folder. Our own programs are found by name.
    Outcome attempt(std::vector<std::string> arguments, std::vector<std::string> environment = {}) const;

    /// Like `attempt`, but throws unless it succeeds. Returns the standard output.
    std::string run(std::vector<std::string> arguments, std::vector<std::string> environment = {}) const;

    /// Writes a .c or .cpp file, compiles it with clang 22, and returns the path of its bitcode.
    std::filesystem::path bitcode(std::string_view name, std::string_view source,
                                  const std::vector<std::string>& flags = {"-g"}) const;

private:
    std::filesystem::path m_folder;
};

/// A checked-in file, by its path below tests/.
std::filesystem::path testFile(std::string_view name);

} // namespace arcscope::test
