#pragma once

#include "core/graph/Counts.h"

#include <variant>

namespace arcscope {

/// A function, a class or a source file.
using Subject = std::variant<NodeId, ScopeId, FileId>;

/// Fuzzy search over the names of a graph's functions, and the classes and files that hold them. Build it once, off the
/// GUI thread; it keeps no reference to its arguments, and any thread may then search.
class FunctionSearch {
public:
    FunctionSearch() = default;
    FunctionSearch(const Graph& graph, const Counts& counts);

    /// The best matches first. Case is ignored, and each word of the query must match: as a whole name, a start,
    /// a part, or letters in order. Of equal matches the program's own code comes first, then what ran most.
    /// An empty query gives what ran most.
    std::vector<NodeId> find(std::string_view query, std::size_t limit) const;

    /// Likewise, with classes and files ahead of the functions that match as well.
    std::vector<Subject> findSubjects(std::string_view query, std::size_t limit) const;

private:
    struct Entry {
        Subject subject;
        std::uint32_t start = 0;     ///< of the bare name in m_text
        std::uint32_t nameStart = 0; ///< of its last part
        std::uint32_t fullStart = 0; ///< of the whole name, which follows the bare one
        std::uint32_t end = 0;
        bool foreign = false;          ///< of the library, or defined outside the inputs
        std::uint64_t bareLetters = 0; ///< a bit for each character that occurs
        std::uint64_t fullLetters = 0;
    };

    void add(Subject subject, std::string_view bare, std::string_view whole, bool foreign);
    std::vector<Subject> best(std::string_view query, std::size_t limit, std::size_t first) const;
    std::optional<int> score(const Entry& entry, std::string_view word, std::uint64_t letters, bool inFull) const;

    std::string m_text;           ///< lower case
    std::vector<Entry> m_entries; ///< in the order that breaks ties
    std::size_t m_firstFunction = 0;
};

} // namespace arcscope
