#include "app/cli/ViewArguments.h"

#include "core/load/Load.h"
#include "core/select/Lookup.h"
#include "core/support/Sorted.h"

#include <charconv>

namespace arcscope::cli {
namespace {

const std::string viewGroup = "View";

/// It takes one value each time, so that inputs may follow it.
void addRepeated(CLI::App& command, const std::string& name, const std::string& type, std::vector<std::string>& target,
                 const std::string& description)
{
    command.add_option(name, target, description)->allow_extra_args(false)->type_name(type)->group(viewGroup);
}

} // namespace

ViewArguments::ViewArguments(CLI::App& command)
{
    command.add_option("INPUT", m_inputs, "Bitcode, programs, profiles, or folders of them, in any order")
        ->type_name("");

    addRepeated(command, "--root", "NAME", m_roots, "Start from this function; the default is main");
    addNumber<unsigned>(command, "--depth", m_view.depth, "Follow calls N steps down from the roots")->group(viewGroup);
    addNumber<unsigned>(command, "--callers", m_view.callers, "Follow callers N steps up from the roots")
        ->group(viewGroup);
    command
        .add_option_function<std::string>(
            "--path-to", [this](const std::string& name) { m_pathTo = name; },
            "Keep what lies on a way from the roots to this function")
        ->type_name("NAME")
        ->group(viewGroup);
    addRepeated(command, "--include", "PREFIX", m_view.include, "Follow only names or source paths that start so");
    addRepeated(command, "--exclude", "PREFIX", m_view.exclude, "Hide names or source paths that start so");
    addNumber<std::uint64_t>(command, "--min-count", m_view.minCount, "Leave out what ran fewer than N times")
        ->group(viewGroup);
    command
        .add_option_function<std::string>(
            "--baseline", [this](const std::string& path) { m_baseline = path; }, "Compare the runs with this one")
        ->type_name("PROFILE")
        ->group(viewGroup);
    command.add_flag("--all", m_view.all, "Draw all that the other options allow, the library too")->group(viewGroup);

    std::vector<std::pair<std::string, Grouping>> groupings;
    for (const Grouping grouping :
         {Grouping::Class, Grouping::Namespace, Grouping::File, Grouping::Module, Grouping::None})
        groupings.emplace_back(nameOf(grouping), grouping);
    addChoice(command, "--group-by", m_view.grouping, groupings, "What a block holds; the default is class")
        ->group(viewGroup);
    addChoice(command, "--layout", m_engine,
              {{"auto", Engine::Auto}, {"dot", Engine::Dot}, {"layered", Engine::Layered}}, "The layout engine")
        ->group(viewGroup);
    addChoice(command, "--colour-by", m_colouring,
              {{"calls", Colouring::Calls}, {"time", Colouring::Time}, {"change", Colouring::Change}},
              "What a picture's numbers and colours tell")
        ->group(viewGroup);
}

const Program& ViewArguments::load(ProgressBar& progress) const
{
    static const Program* program = nullptr;
    program = new Program(arcscope::load(inputs(), progress.job(), m_baseline));
    progress.erase();
    printFaults(*program);
    return *program;
}

ViewOptions ViewArguments::viewOf(const Program& program) const
{
    const Graph& graph = program.graph;
    ViewOptions view = m_view;
    view.baseline = program.baseline ? &program.baseline->counts : nullptr;
    for (const std::string& name : m_roots) {
        const std::vector<NodeId> found = findFunctions(graph, name);
        view.roots.insert(view.roots.end(), found.begin(), found.end());
    }
    sortUnique(view.roots);
    if (m_pathTo)
        view.pathTo = findFunction(graph, *m_pathTo);
    return view;
}

} // namespace arcscope::cli
