#pragma once

#include "app/cli/Console.h"
#include "core/request/Request.h"

#include <CLI/App.hpp>
#include <fmt/format.h>

#include <charconv>

namespace arcscope::cli {

/// The inputs and view options that every command shares. Names are looked up once the graph is loaded.
class ViewArguments {
public:
    /// The command writes into this object as it parses.
    explicit ViewArguments(CLI::App& command);
    ViewArguments(const ViewArguments&) = delete;
    ViewArguments& operator=(const ViewArguments&) = delete;

    /// As the user gave it.
    const Request& request() const { return m_request; }

    struct Loaded {
        /// It is left to the end of the process, which is quicker than freeing it.
        const Program& program;
        ViewOptions view;
    };

    /// Loads the inputs, and tells of their faults. Throws Error for a name that matches nothing, or different things.
    Loaded load(ProgressBar& progress) const;

private:
    Request m_request;
};

/// CLI11's own conversion reads "010" as 8 and "-1" as a very large number.
template <class Number, class Target>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Target& target, const std::string& description)
{
    const auto read = [&target, name](const std::string& text) {
        Number number = 0;
        const char* end = text.data() + text.size();
        const auto [rest, error] = std::from_chars(text.data(), end, number);
        if (error != std::errc() || rest != end)
            throw CLI::ValidationError(name, "'" + text + "' is not a whole number from 0 to " +
                                                 std::to_string(std::numeric_limits<Number>::max()));
        target = number;
    };
    return command.add_option_function<std::string>(name, read, description)->type_name("N");
}

/// Adds an option whose value is one of a few words.
template <class Value>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Value& target,
                       const std::vector<std::pair<std::string, Value>>& choices, const std::string& description)
{
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices)
        words.push_back(choice.first);
    const auto choose = [&target, choices](const std::string& word) {
        target = std::ranges::find(choices, word, &std::pair<std::string, Value>::first)->second;
    };
    return command.add_option_function<std::string>(name, choose, description)
        ->check(CLI::IsMember(words).description(""))
        ->type_name(fmt::format("{}", fmt::join(words, "|")));
}

} // namespace arcscope::cli
