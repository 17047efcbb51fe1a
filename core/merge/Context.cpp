#include "core/merge/Context.h"

#include "core/names/Symbols.h"
#include "core/support/Error.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {

std::size_t sharedTail(const std::filesystem::path& left, const std::filesystem::path& right)
{
    const auto components = [](const std::filesystem::path& path) {
        const std::filesystem::path normal = path.lexically_normal();
        return std::vector<std::filesystem::path>(normal.begin(), normal.end());
    };
    if (left.filename() != right.filename())
        return 0;
    const auto a = components(left);
    const auto b = components(right);
    return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

MergeContext::MergeContext(Program& program, const MergeInputs& inputs, const Job& job)
    : m_program(program), m_inputs(inputs), m_job(job), m_firstAdded(program.graph.nodes.size())
{
}

/// Of the nodes that have been added since the last question.
void MergeContext::indexSymbols() const
{
    const std::span fresh = std::span(graph().nodes).subspan(m_indexed);
    std::vector<std::vector<std::string>> symbols(fresh.size());
    parallelFor(fresh.size(), [&](std::size_t index) {
        std::ranges::transform(fresh[index].symbols, std::back_inserter(symbols[index]), canonicalSymbol);
    });
    m_bySymbol.reserve(graph().nodes.size());
    for (std::vector<std::string>& own : symbols) {
        const auto node = static_cast<NodeId>(m_indexed++);
        for (std::string& symbol : own) {
            if (std::vector<NodeId>& nodes = m_bySymbol[std::move(symbol)]; nodes.empty() || nodes.back() != node)
                nodes.push_back(node);
        }
    }
}

std::span<const NodeId> MergeContext::nodesNamed(std::string_view symbol) const
{
    if (m_indexed < graph().nodes.size())
        indexSymbols();
    if (m_bySymbol.empty())
        return {};
    const auto found = m_bySymbol.find(canonicalSymbol(symbol));
    return found == m_bySymbol.end() ? std::span<const NodeId>() : found->second;
}

std::vector<NodeId> MergeContext::addFunctions(std::span<const OutsideFunction> functions)
{
    if (functions.empty())
        return {};
    return arcscope::addFunctions(m_program.graph, functions);
}

const Executable& MergeContext::open(const FileContent& file)
{
    const auto known = std::ranges::find(m_executables, file.path(), &Executable::path);
    return known != m_executables.end() ? *known : m_executables.emplace_back(file);
}

std::vector<const Executable*> MergeContext::executablesFor(const FileContent& profile)
{
    std::vector<const Executable*> found;
    found.reserve(m_inputs.executables.size());
    for (const FileContent& file : m_inputs.executables)
        found.push_back(&open(file));
    if (found.empty()) {
        const std::filesystem::path folder = profile.path().parent_path();
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, error)) {
            m_job.throwIfStopped();
            if (!entry.is_regular_file(error))
                continue;
            try {
                if (const FileContent file(entry.path()); isLinkedElf(file.bytes()))
                    found.push_back(&open(file));
            } catch (const Error&) {
                continue; // Nobody asked for this file, so that it cannot be read is no fault.
            }
        }
    }
    std::ranges::sort(found, {}, &Executable::path);
    return found;
}

const Executable* MergeContext::executableAt(const std::filesystem::path& path)
{
    for (const FileContent& file : m_inputs.executables) {
        if (file.path().filename() == path.filename())
            return &open(file);
    }
    try {
        if (std::error_code missing; std::filesystem::is_regular_file(path, missing)) {
            if (const FileContent file(path); isLinkedElf(file.bytes()))
                return &open(file);
        }
    } catch (const Error&) {
        return nullptr; // Nobody asked for this file.
    }
    return nullptr;
}

void MergeContext::requireKinship(const FileContent& profile, std::span<const std::optional<NodeId>> matched,
                                  std::size_t strangers) const
{
    constexpr std::size_t kinship = 50; // a short or an optimised run names few of a program's functions
    // Any two programs share `main` and the library.
    const auto isTelling = [this](NodeId id) {
        const Node& node = graph().nodes[id];
        return !wasAdded(id) && !node.native && !node.abstract && !node.library && !node.entry;
    };
    HashSet<NodeId> shared;
    for (const std::optional<NodeId> node : matched) {
        if (node && isTelling(*node))
            shared.insert(*node);
    }
    const std::size_t own = std::ranges::count_if(graph().nodes.ids(), isTelling);
    if (shared.size() * kinship < std::min(own, strangers))
        throw Error(profile.path(),
                    fmt::format("it comes from another program: it names {} of the {} in the bitcode",
                                withCommas(shared.size()), counted(own, "function")),
                    "Open it alone, or with the bitcode of the program that wrote it");
}

void MergeContext::noteUseOf(const Executable& executable)
{
    if (std::ranges::find(m_program.inputs, executable.path()) == m_program.inputs.end())
        m_program.inputs.push_back(executable.path());
}

void MergeContext::warn(const FileContent& profile, std::string_view sentence)
{
    m_program.warnings.push_back(printable(fmt::format("{}: {}", profile.path().string(), sentence)));
}

} // namespace arcscope
