#pragma once

#include "core/graph/Program.h"
#include "core/request/Request.h"
#include "core/select/Search.h"

#include <map>

namespace arcscope {

/// A loaded program, with the indexes that keep the window quick. It never changes, so threads share it freely.
class Document {
public:
    /// Takes a while for a large program, so call it off the GUI thread.
    Document(Sources sources, Program program);

    /// The files and folders as the user named them.
    const Sources& sources() const { return m_sources; }
    const Program& program() const { return m_program; }
    const Graph& graph() const { return m_program.graph; }
    const FunctionSearch& search() const { return m_search; }

    /// "geo::Square::area".
    const std::string& labelOf(NodeId node) const { return m_labels[node]; }
    /// What tells a function from others with the same label, such as "(int) const". Empty when there are none.
    std::string distinctionOf(NodeId node) const;
    /// "shapes.cpp:11", or empty.
    std::string placeOf(NodeId node) const;
    /// The whole name, and the whole path on a second line.
    std::string describe(NodeId node) const;

    /// Every function, in the order of the labels. Those of the compiler, which start with "_" or "(", come last.
    const std::vector<NodeId>& alphabet() const { return m_alphabet; }

    /// The functions of a class or file, or the function itself; sorted.
    std::vector<NodeId> membersOf(const Subject& subject) const;

private:
    void indexLabels();
    void indexMembers();

    Sources m_sources;
    Program m_program;
    FunctionSearch m_search;
    IdVector<NodeId, std::string> m_labels;
    IdVector<NodeId, bool> m_hasNamesake;
    std::vector<NodeId> m_alphabet;
    std::map<Subject, std::vector<NodeId>> m_members;
};

} // namespace arcscope
