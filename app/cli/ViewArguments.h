#pragma once

#include "core/layout/Layout.h"
#include "core/paint/Colouring.h"
#include "core/select/View.h"

#include <CLI/App.hpp>
#include <fmt/format.h>

namespace arcscope::cli {

/// The inputs and view options that every command shares. Names are looked up once the graph is loaded.
class ViewArguments {
public:
    /// The command writes into this object as it parses.
    explicit ViewArguments(CLI::App& command);
    ViewArguments(const ViewArguments&) = delete;
    ViewArguments& operator=(const ViewArguments&) = delete;

    std::vector<std::filesystem::path> inputs() const { return {m_inputs.begin(), m_inputs.end()}; }
    Engine engine() const { return m_engine; }
    Colouring colouring() const { return m_colouring; }

    /// Throws Error for a name that matches nothing, or different functions.
    ViewOptions viewOf(const Graph& graph) const;

private:
    std::vector<std::string> m_inputs;
    std::vector<std::string> m_roots;
    std::optional<std::string> m_pathTo;
    ViewOptions m_view;
    Engine m_engine = Engine::Auto;
    Colouring m_colouring = Colouring::Auto;
};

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
