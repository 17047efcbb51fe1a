#pragma once

#include <filesystem>
#include <vector>

namespace arcscope {

/// Where an entry of a database was compiled, and so what its paths mean today.
class Origin {
public:
    /// A relative `directory` starts at `databaseFolder`. If the entry's source is gone, its project is looked for
    /// around `databaseFolder`, as it may have been moved or have been built in a container.
    Origin(const std::filesystem::path& databaseFolder, const std::filesystem::path& directory,
           const std::filesystem::path& source);

    /// The absolute path that the entry means by `path`.
    std::filesystem::path operator/(const std::filesystem::path& path) const;

    /// The entry's directory, or the database's if that is gone.
    const std::filesystem::path& workingFolder() const { return m_workingFolder; }

private:
    struct Move {
        std::filesystem::path from;
        std::filesystem::path to;
    };

    void findMove(const std::filesystem::path& databaseFolder, const std::filesystem::path& source);

    std::filesystem::path m_directory;
    std::filesystem::path m_workingFolder;
    std::vector<Move> m_moves; ///< the first that fits applies
};

/// False also where the path cannot be examined.
bool isPresent(const std::filesystem::path& path);

} // namespace arcscope
