#pragma once

#include "core/select/Lookup.h"
#include "core/select/View.h"
#include "core/support/Job.h"

#include <array>

namespace arcscope {

using Paths = std::vector<std::filesystem::path>;
using Names = std::vector<std::string>;

/// What to load.
struct Sources {
    Paths inputs;
    std::optional<std::filesystem::path> baseline;
    bool foldTemplates = false;

    bool operator==(const Sources&) const = default;
};

/// A view by names, which unlike ids hold in every load of a program. The command line, saved views and reloading
/// all go through it.
struct NamedView {
    ViewOptions plain; ///< those of its options that name nothing
    Names roots, only, hidden, withCallers, withCallees;
    Names folded, expanded;
    std::string pathTo, hierarchy, run;
    bool compare = true; ///< with the baseline, if there is one
};

struct Request {
    Sources sources;
    NamedView view;
};

/// Throws Error, and Cancelled on a stop request.
Program load(const Sources& sources, const Job& job);

enum class Absent : std::uint8_t { Refuse, Skip };

/// With Absent::Refuse, throws Error for a name that matches nothing, or several different things.
ViewOptions resolve(const NamedView& view, const Program& program, Absent absent);

NamedView nameView(const ViewOptions& options, const Program& program);

/// Ids hold for one load only. This takes them to another load by name, and leaves out what is gone.
class Carrier {
public:
    Carrier(const Program& from, const Program& to) : m_from(from), m_to(to) {}

    ViewOptions carry(const ViewOptions& options) const;
    std::optional<NodeId> carry(NodeId node) const;

private:
    const Program& m_from;
    const Program& m_to;
    FunctionNames m_oldNames{m_from.graph};
    FunctionNames m_newNames{m_to.graph};
};

/// One option, as the command line and saved views know it.
struct ViewField {
    std::string_view name;
    std::string_view value; ///< what help calls it; empty for a flag
    std::string_view help;
    bool repeats = false;
    /// Its values as they are written. A flag that is set has one, which is empty.
    Names (*get)(const Request&) = nullptr;
    /// Returns false for a value that it does not take.
    bool (*set)(Request&, const std::string&) = nullptr;
};

std::span<const ViewField> viewFields();

/// The inputs and options of a command that asks for the same.
Names argumentsOf(const Request& request);

inline constexpr std::string_view savedViewExtension = ".arcview";

/// Inputs are stored by their paths from the file's folder. Throws Error.
void saveView(const Request& request, const std::filesystem::path& file);

/// Empty unless the file is a saved view. Throws Error when it is one, and is damaged or of a later version.
std::optional<Request> savedViewIn(const std::filesystem::path& file);

/// A saved view among the inputs gives way to its own inputs and options. The request's options come on top.
Request withSavedViewsOpened(const Request& request);

} // namespace arcscope
