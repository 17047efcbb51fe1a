#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace arcscope {

/// A program to run. No shell is involved.
struct Command {
    std::vector<std::string> arguments; ///< the first is the program, looked up on PATH if it has no slash
    std::string_view input;
    std::string_view moreInput;           ///< follows `input`
    std::filesystem::path directory;      ///< empty for the current one
    std::vector<std::string> environment; ///< NAME=VALUE, on top of ours
    std::optional<std::chrono::milliseconds> timeLimit;
};

struct Outcome {
    int status = 0; ///< the exit status, when no signal ended the program
    int signal = 0;
    bool timedOut = false;
    std::string output;
    std::string errors;

    bool succeeded() const { return status == 0 && signal == 0; }
};

/// Runs a program to its end. Throws Error if it cannot start; ends it and throws Cancelled on a stop request.
Outcome runProcess(const Command& command, const std::stop_token& stop = {});

/// A hundred times what a helper takes to read so much.
inline std::chrono::milliseconds readingTime(std::size_t bytes)
{
    return std::chrono::milliseconds(10'000 + bytes / 200);
}

/// Goes on as another program, under the same process id. Throws Error if it cannot start.
[[noreturn]] void replaceProcess(std::vector<std::string> arguments);

/// For the `main` of a helper program: it then cannot outlive the process that started it, nor leave a core file.
void becomeHelperProcess();

} // namespace arcscope
