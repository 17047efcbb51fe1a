#include "app/cli/Console.h"
#include "app/cli/Subcommand.h"
#include "core/read/Containers.h"
#include "core/read/Inputs.h"

#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <csignal>
#include <map>

namespace arcscope::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Listing = std::map<fs::path, fs::file_time_type>;

/// The files that a run may write under a pattern, its children's included.
Listing profilesLike(const fs::path& pattern)
{
    const std::string stem = llvm::Regex::escape(pattern.stem().native());
    const llvm::Regex name('^' + llvm::join(llvm::split(stem, "%p"), "[0-9]+") + "(\\.[0-9]+)?" +
                           llvm::join(llvm::split(llvm::Regex::escape(pattern.extension().native()), "%p"), "[0-9]+") +
                           '$');
    Listing found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(pattern.parent_path(), unreadable)) {
        if (name.match(entry.path().filename().native()))
            found.emplace(entry.path(), entry.last_write_time(unreadable));
    }
    return found;
}

/// A script, such as libtool's, or a program that only loads instrumented plugins, is given the benefit of the doubt
/// until it has run.
bool carriesFacts(const fs::path& path)
{
    const FileContent file(path);
    return kindOf(file.bytes()) == InputKind::Executable &&
           std::ranges::count(unpack(file).pieces, Piece::Kind::Facts, &Piece::kind) > 0;
}

/// With our terminal. Ctrl+C ends the program, and not us. Returns whether it succeeded.
bool execute(const std::string& program, const Words& command)
{
    for (const int signal : {SIGINT, SIGQUIT}) {
        if (std::signal(signal, [](int) {}) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
    std::string message;
    bool unstarted = false;
    const int status = llvm::sys::ExecuteAndWait(program, std::vector<llvm::StringRef>(command.begin(), command.end()),
                                                 std::nullopt, {}, 0, 0, &message, &unstarted);
    if (unstarted)
        throw Error(program, "cannot be started (" + message + ")", "Check the path and its permissions");
    if (status != 0)
        printMessage(fmt::format("{} ended {}.", command.front(),
                                 status < 0 ? "by a signal: " + message : fmt::format("with status {}", status)));
    return status == 0;
}

int run(const Words& command, bool noWindow)
{
    if (command.empty())
        throw CLI::RequiredError("PROGRAM");
    if (command.front().starts_with('-'))
        throw CLI::ExtrasError({command.front()});
    const auto program = llvm::sys::findProgramByName(command.front());
    if (!program)
        throw Error(command.front(), "there is no such program on PATH", "Give its path, as in ./" + command.front());
    const bool instrumented = carriesFacts(*program);

    const char* chosen = std::getenv("ARCSCOPE_PROFILE");
    const fs::path pattern =
        fs::absolute(chosen && *chosen ? chosen : fs::path(*program).filename().string() + ".%p.arcs");
    setenv("ARCSCOPE_PROFILE", pattern.c_str(), 1);
    const Listing before = profilesLike(pattern);
    const bool succeeded = execute(*program, command);
    Words inputs;
    for (const auto& [path, time] : profilesLike(pattern)) {
        if (!before.contains(path) || before.at(path) != time)
            inputs.push_back(fs::proximate(path));
    }
    if (inputs.empty() && !instrumented)
        throw Error(command.front(), "it is not instrumented, and wrote no profile",
                    "Build it with CC=arcscope-cc CXX=arcscope-c++");
    if (inputs.empty())
        throw Error(command.front(), "it wrote no profile",
                    "Let it end by itself, by Ctrl+C or by SIGTERM, in a folder that is writable");
    printMessage(inputs.size() == 1
                     ? "The profile is " + inputs.front()
                     : fmt::format("The profiles are {} and {}", inputs.front(), counted(inputs.size() - 1, "other")));

    // The profiles lead to their programs.
    const bool window = !noWindow && hasDisplay();
    Words next{installedProgram("arcscope")};
    if (!window)
        next.insert(next.end(), {"report", "hottest"});
    for (const std::string& input : inputs)
        next.push_back(fs::path(".") / input);
    for (const int signal : {SIGINT, SIGQUIT})
        std::signal(signal, SIG_DFL);
    if (window)
        replaceProcess(next);
    const int status = llvm::sys::ExecuteAndWait(next.front(), std::vector<llvm::StringRef>(next.begin(), next.end()));
    return succeeded && status == 0 ? Done : Failed;
}

} // namespace

Action defineRun(CLI::App& command)
{
    const auto noWindow = std::make_shared<bool>();
    command.add_flag("--no-window", *noWindow, "Print the hottest functions, as when there is no display");
    const auto words = std::make_shared<Words>();
    command.add_option("PROGRAM", *words, "A program that arcscope-cc built, and then its arguments")->type_name("");
    command.positionals_at_end();
    command.footer(R"(Example:
  CC=arcscope-cc CXX=arcscope-c++ cmake -B build && cmake --build build
  arcscope run build/server --port 8080)");
    return [noWindow, words](const GraphicsSource&) { return run(*words, *noWindow); };
}

} // namespace arcscope::cli
