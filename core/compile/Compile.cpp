#include "core/compile/Compile.h"

#include "core/compile/Assembly.h"
#include "core/compile/Flags.h"
#include "core/support/Error.h"
#include "core/support/Process.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileUtilities.h>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

/// The first line of clang's output that reports an error.
std::string firstError(const Outcome& outcome)
{
    for (const llvm::StringRef line : llvm::split(outcome.errors, '\n')) {
        if (line.contains("error: "))
            return line.str();
    }
    return outcome.signal != 0 ? fmt::format("clang was ended by signal {}", outcome.signal) : outcome.errors;
}

/// Removes the option that the error quotes, whole or by its value, as GCC knows processors that clang does not.
bool dropRefusedOption(Words& arguments, llvm::StringRef error)
{
    if (!error.starts_with("clang: error: ") && !error.starts_with("error: "))
        return false;
    const auto isQuoted = [&](llvm::StringRef text) {
        return !text.empty() && error.contains(("'" + text + "'").str());
    };
    return std::erase_if(arguments, [&](llvm::StringRef word) {
               return (word.starts_with("-m") || word.starts_with("-f")) &&
                      (isQuoted(word) || isQuoted(word.split('=').second));
           }) > 0;
}

/// GCC's own headers join only on demand, because some of clang's would hand over to them and fail.
bool addGccHeaders(Words& arguments, llvm::StringRef error, const fs::path& folder)
{
    if (folder.empty() || !error.consume_back("' file not found") || llvm::is_contained(arguments, folder.native()) ||
        !isPresent(folder / error.rsplit('\'').second.str()))
        return false;
    arguments.insert(arguments.begin() + 1, {"-idirafter", folder, "-D__malloc__(...)=__malloc__"});
    return true;
}

bool isAboutAssembly(llvm::StringRef error)
{
    return error.contains(" asm") || error.contains("inline as") || error.contains("constraint") ||
           error.contains("register");
}

/// The source is the command's last word. Its preprocessed text names the files and lines that it came from.
Outcome compileWithNeutralAssembly(Command command, const std::stop_token& stop)
{
    Command preprocess = command;
    preprocess.arguments.emplace_back("-E");
    Outcome preprocessed = runProcess(preprocess, stop);
    if (!preprocessed.succeeded())
        return preprocessed;
    const std::string text = withNeutralAssembly(preprocessed.output);

    Words& arguments = command.arguments;
    for (auto word = arguments.begin(); (word = std::find(word, arguments.end(), "-include")) != arguments.end();)
        word = arguments.erase(word - 1, word + 3);
    std::string& language = arguments[arguments.size() - 2];
    language = language == "-xc" ? "-xcpp-output" : "-xc++-cpp-output";
    arguments.back() = "-";
    command.input = text;
    return runProcess(command, stop);
}

std::vector<fs::path> filesListedIn(const fs::path& list, const Compilation& compilation)
{
    std::vector<fs::path> files{compilation.source};
    const FileContent content(list);
    for (const llvm::StringRef line : llvm::split(content.bytes(), '\n')) {
        // Each line is escaped like the inside of a string literal.
        for (const std::string& name : splitCommand('"' + line.str() + '"'))
            files.push_back(compilation.directory / name);
    }
    std::erase_if(files, [](const fs::path& file) { return !file.has_filename(); });
    sortUnique(files);
    return files;
}

} // namespace

Compiled compile(const Compilation& compilation, const std::stop_token& stop)
{
    if (compilation.problem)
        throw Error(*compilation.problem);

    llvm::SmallString<128> headerList;
    if (const std::error_code error = llvm::sys::fs::createTemporaryFile("arcscope", "headers", headerList))
        throw Error(compilation.source, "no temporary file can be made for it (" + error.message() + ")",
                    "Set TMPDIR to a folder that is writable");
    const llvm::FileRemover remover(headerList);

    Command command{.arguments = compilation.arguments, .directory = compilation.directory};
    command.arguments.insert(command.arguments.begin() + 1, {"-Xclang", "-sys-header-deps", "-Xclang",
                                                             "-header-include-file", "-Xclang", headerList.c_str()});
    Outcome outcome = runProcess(command, stop);
    while (!outcome.succeeded() && (dropRefusedOption(command.arguments, firstError(outcome)) ||
                                    addGccHeaders(command.arguments, firstError(outcome), compilation.gccHeaders)))
        outcome = runProcess(command, stop);
    if (!outcome.succeeded() && isAboutAssembly(firstError(outcome)))
        outcome = compileWithNeutralAssembly(command, stop);

    if (!outcome.succeeded()) {
        const std::string error = firstError(outcome);
        throw Error(compilation.source, "clang cannot compile it: " + printable(error),
                    error.ends_with("file not found")
                        ? "Build the project once, with its compiler and libraries installed, so that its headers exist"
                        : "Mend that, or hide the code from clang with `#ifndef __clang__`");
    }
    return {std::move(outcome.output), filesListedIn(headerList.c_str(), compilation)};
}

} // namespace arcscope
