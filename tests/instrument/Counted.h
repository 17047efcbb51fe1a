#pragma once

#include "core/load/Load.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "tests/support/Catch.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Workspace.h"

#include <fmt/format.h>

namespace arcscope::test {

/// A folder in which the drivers build "program".
struct Counted : Workspace {
    void build(const std::string& name, std::string_view source, Lines flags = {}) const
    {
        write(name, source);
        flags.insert(flags.begin(), {name.ends_with(".c") ? "arcscope-cc" : "arcscope-c++", name, "-o", "program"});
        run(flags);
    }

    Outcome start(Lines environment = {}) const { return attempt({"./program"}, std::move(environment)); }

    std::vector<std::filesystem::path> profiles() const
    {
        std::vector<std::filesystem::path> found;
        for (const auto& entry : std::filesystem::directory_iterator(folder())) {
            if (entry.path().extension() == ".arcs")
                found.push_back(entry.path());
        }
        return found;
    }

    /// The profiles lead to the program.
    Program result(std::string_view name, std::string_view source, Lines flags = {}) const
    {
        build(std::string(name), source, std::move(flags));
        run({"./program"});
        return load(profiles());
    }
};

} // namespace arcscope::test
