#include "core/compile/Origin.h"

#include <algorithm>
#include <optional>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

fs::path normal(const fs::path& path)
{
    const fs::path result = path.lexically_normal();
    return result.has_filename() ? result : result.parent_path();
}

std::optional<fs::path> below(const fs::path& folder, const fs::path& path)
{
    if (std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first != folder.end())
        return std::nullopt;
    return path.lexically_relative(folder);
}

} // namespace

bool isPresent(const fs::path& path)
{
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

Origin::Origin(const fs::path& databaseFolder, const fs::path& directory, const fs::path& source)
    : m_directory(normal(databaseFolder / directory))
{
    if (!isPresent(*this / source))
        findMove(databaseFolder, normal(m_directory / source));
    m_workingFolder = *this / ".";
    if (!isPresent(m_workingFolder)) {
        if (!m_moves.empty())
            m_moves.insert(m_moves.begin(), {m_directory, databaseFolder});
        m_workingFolder = databaseFolder;
    }
}

/// The project's old root holds both the directory and the source, and its new root holds the database. The longest
/// path that still leads to a file wins, lest a namesake in another folder be taken for the source.
void Origin::findMove(const fs::path& databaseFolder, const fs::path& source)
{
    fs::path from = source.root_path();
    for (const fs::path& step : source.relative_path()) {
        from /= step;
        if (!below(from, m_directory))
            return;
        for (fs::path to = databaseFolder; to.has_relative_path(); to = to.parent_path()) {
            if (isPresent(to / source.lexically_relative(from))) {
                m_moves.push_back({from, to});
                return;
            }
        }
    }
}

fs::path Origin::operator/(const fs::path& path) const
{
    const fs::path written = m_directory / path;
    fs::path plain = normal(written);
    for (const Move& move : m_moves) {
        if (const auto rest = below(move.from, plain); rest && (isPresent(move.to / *rest) || !isPresent(plain)))
            return normal(move.to / *rest);
    }
    // After a symbolic link, ".." does not undo the step before it.
    std::error_code missing;
    if (std::ranges::count(path, "..") > 0 && isPresent(written) && !fs::equivalent(written, plain, missing))
        return fs::canonical(written, missing);
    return plain;
}

} // namespace arcscope
