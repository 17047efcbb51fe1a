#include "core/profile/Callgrind.h"

#include "core/support/Error.h"
#include "core/support/HashMap.h"
#include "core/support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

#include <charconv>

namespace arcscope::callgrind {
namespace {

using llvm::StringRef;
using Names = HashMap<std::uint64_t, std::string_view>;

bool startsWithPosition(StringRef line)
{
    return llvm::isDigit(line.front()) || line.front() == '+' || line.front() == '-' || line.front() == '*';
}

/// Valgrind writes `f'2` for a recursive activation, and `f'caller` when asked to. Other producers' names, and
/// closures, may hold apostrophes of their own.
std::pair<StringRef, bool> withoutContext(StringRef name, bool isValgrind)
{
    const auto [function, suffix] = name.split('\'');
    const StringRef first = suffix.split('\'').first;
    const bool nested = !first.empty() && llvm::all_of(first, llvm::isDigit);
    return {(isValgrind || (nested && first == suffix)) && !function.empty() ? function : name, nested};
}

class Parser {
public:
    explicit Parser(const FileContent& file) : m_path(file.path()), m_rest(withoutByteOrderMark(file.bytes())) {}

    Profile parse() &&
    {
        while (!m_rest.empty()) {
            StringRef line;
            std::tie(line, m_rest) = m_rest.split('\n');
            ++m_line;
            line = line.trim();
            if (line.empty() || line.front() == '#')
                continue;
            if (startsWithPosition(line))
                readCosts(line);
            else
                readSetting(line);
        }
        if (m_call)
            reject("it ends in the middle of a call");
        if (m_profile.event.empty())
            reject("it names no events");
        if (m_isValgrind && m_hasSummary && !m_hasTotals)
            reject("it is cut short, before its totals");
        return std::move(m_profile);
    }

private:
    [[noreturn]] void reject(std::string_view fault) const
    {
        throw Error(m_path, fmt::format("this callgrind file is damaged in line {}: {}", m_line, fault),
                    "Let the program finish under callgrind, and copy the whole file");
    }

    std::uint64_t number(StringRef& text) const
    {
        const int base = text.consume_front("0x") ? 16 : 10;
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
        if (error != std::errc())
            reject("a number is expected");
        text = text.drop_front(end - text.begin()).ltrim(" \t");
        return value;
    }

    void readCosts(StringRef line)
    {
        for (std::size_t column = 0; column < m_columns; ++column) {
            std::uint64_t ignored = 0;
            std::uint64_t& position = column == m_lineColumn ? m_sourceLine : ignored;
            if (line.consume_front("*"))
                line = line.ltrim(" \t");
            else if (line.consume_front("+"))
                position += number(line);
            else if (line.consume_front("-"))
                position -= number(line);
            else
                position = number(line);
        }
        const std::uint64_t cost = line.empty() ? 0 : number(line);
        if (!m_current)
            reject("a cost belongs to no function");
        Context& context = m_profile.contexts[*m_current];
        const auto sourceLine = static_cast<std::uint32_t>(m_inlinedFile == context.file ? m_sourceLine : 0);
        if (m_call) {
            m_profile.calls.push_back({*m_current, m_call->first, m_call->second, cost, sourceLine});
            m_call.reset();
        } else {
            context.cost = llvm::SaturatingAdd(context.cost, cost);
            context.line = context.line == 0 ? sourceLine : context.line;
        }
    }

    /// "(7) name" defines 7, and "(7)" refers to it. Old files use numbers that they never define.
    std::string_view nameIn(StringRef text, Names& names) const
    {
        if (text.size() > 2 && text[0] == '(' && llvm::isDigit(text[1])) {
            text = text.drop_front();
            std::string_view& known = names[number(text)];
            if (!text.consume_front(")"))
                reject("a bracket is not closed");
            text = text.ltrim();
            text = text.empty() ? StringRef(known) : StringRef(known = text);
        }
        return text == "???" ? "" : text;
    }

    ContextId contextOf(std::string_view object, std::string_view file, std::string_view name)
    {
        const auto [entry, isNew] = m_contexts.try_emplace({object, file, name});
        if (isNew) {
            const auto [function, nested] = withoutContext(name, m_isValgrind);
            entry->second = m_profile.contexts.add({object, file, function.empty() ? "???" : function, nested});
        }
        return entry->second;
    }

    void readSetting(StringRef line)
    {
        const std::size_t end = line.find_first_of("=:");
        if (end == StringRef::npos)
            reject("it is neither a cost nor a setting");
        const StringRef key = line.take_front(end);
        StringRef value = line.drop_front(end + 1).ltrim();
        if (line[end] == ':')
            readHeading(key, value);
        else if (key == "fn")
            m_current = contextOf(m_object, m_inlinedFile = m_file.value_or(m_inlinedFile), nameIn(value, m_functions));
        else if (key == "cfn")
            m_callee = nameIn(value, m_functions);
        else if (key == "calls")
            m_call = {contextOf(std::exchange(m_calleeObject, {}).value_or(m_object),
                                std::exchange(m_calleeFile, {}).value_or(m_inlinedFile), m_callee),
                      number(value)};
        else if (key == "fl")
            m_file = m_inlinedFile = nameIn(value, m_files);
        else if (key == "fi" || key == "fe")
            m_inlinedFile = nameIn(value, m_files);
        else if (key == "cfi" || key == "cfl")
            m_calleeFile = nameIn(value, m_files);
        else if (key == "ob")
            m_object = nameIn(value, m_objects);
        else if (key == "cob")
            m_calleeObject = nameIn(value, m_objects);
        else if (key == "jfi" || key == "jfn")
            nameIn(value, key == "jfi" ? m_files : m_functions);
    }

    void readHeading(StringRef key, StringRef value)
    {
        if (key == "events" && m_profile.event.empty()) {
            m_profile.event = llvm::getToken(value).first;
        } else if (key == "positions") {
            llvm::SmallVector<StringRef> columns;
            llvm::SplitString(value, columns);
            m_columns = columns.size();
            m_lineColumn = llvm::find(columns, "line") - columns.begin();
        }
        m_isValgrind |= key == "creator" && value.starts_with("callgrind-");
        m_hasSummary |= key == "summary";
        m_hasTotals |= key == "totals";
    }

    std::filesystem::path m_path;
    StringRef m_rest;
    std::size_t m_line = 0;
    Profile m_profile;
    HashMap<std::tuple<std::string_view, std::string_view, std::string_view>, ContextId> m_contexts;
    Names m_objects, m_files, m_functions;

    bool m_isValgrind = false, m_hasSummary = false, m_hasTotals = false;
    std::size_t m_columns = 1;
    std::size_t m_lineColumn = 0;
    std::uint64_t m_sourceLine = 0;
    std::string_view m_object, m_inlinedFile, m_callee;
    std::optional<std::string_view> m_file, m_calleeObject, m_calleeFile;
    std::optional<ContextId> m_current;
    std::optional<std::pair<ContextId, std::uint64_t>> m_call; ///< whose cost the next line holds
};

} // namespace

bool recognise(std::string_view bytes)
{
    const StringRef start = StringRef(withoutByteOrderMark(bytes)).take_front(1 << 16).ltrim();
    const auto opens = [&](const char* word) { return start.starts_with(word); };
    return opens("# callgrind format") || opens("events:") ||
           (llvm::any_of(
                std::array{"version:", "creator:", "cmd:", "pid:", "part:", "desc:", "positions:", "event:", "#"},
                opens) &&
            start.contains("\nevents:"));
}

Profile parse(const FileContent& file)
{
    return Parser(file).parse();
}

} // namespace arcscope::callgrind
