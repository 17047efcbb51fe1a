#include "core/names/Itanium.h"

#include "core/support/Text.h"

#include <llvm/Demangle/ItaniumDemangle.h>

#include <memory_resource>

namespace arcscope::itanium {
namespace {

using namespace llvm::itanium_demangle;

class Arena {
public:
    void reset() { m_memory.release(); }

    template <class T, class... Arguments> T* makeNode(Arguments&&... arguments)
    {
        return new (m_memory.allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
    }

    void* allocateNodeArray(std::size_t size) { return m_memory.allocate(size * sizeof(Node*), alignof(Node*)); }

private:
    std::array<std::byte, 8192> m_first;
    std::pmr::monotonic_buffer_resource m_memory{m_first.data(), m_first.size()};
};

struct Parser : AbstractManglingParser<Parser, Arena> {
    explicit Parser(std::string_view symbol) : AbstractManglingParser(symbol.begin(), symbol.end()), start(First) {}

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): how LLVM's parser is extended
    Node* parseCtorDtorName(Node*& soFar, NameState* state)
    {
        const auto digit = static_cast<std::size_t>(First - start) + (look(1) == 'I' ? 2 : 1);
        Node* name = AbstractManglingParser::parseCtorDtorName(soFar, state);
        if (name)
            variantDigits.push_back(digit);
        return name;
    }

    const char* start;
    std::vector<std::size_t> variantDigits;
};

/// Substitutions let a short symbol stand for a name of any size, so printing stops at a limit.
class Printer : public OutputBuffer {
public:
    Printer() = default;
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    ~Printer() override { std::free(getBuffer()); }

    void printLeft(const Node& node) override
    {
        if (getCurrentPosition() < limit)
            OutputBuffer::printLeft(node);
    }

    void printRight(const Node& node) override
    {
        if (getCurrentPosition() < limit)
            OutputBuffer::printRight(node);
    }

private:
    static constexpr std::size_t limit = 1 << 17;
};

/// Prints a name scope by scope, and notes where each ends.
class Flattener {
public:
    SourceName flatten(const Node& root) &&
    {
        print(root);
        m_name.qualified = printable(m_text);
        if (m_name.qualified.size() != m_text.getCurrentPosition()) // replacement characters moved the scopes
            return {std::move(m_name.qualified)};
        return std::move(m_name);
    }

private:
    std::uint32_t position() const { return static_cast<std::uint32_t>(m_text.getCurrentPosition()); }

    void closeScope()
    {
        m_name.scopes.push_back({m_name.nameStart, position()});
        m_text += "::";
        m_name.nameStart = position();
    }

    void printFunction(const FunctionEncoding& function)
    {
        print(*function.getName());
        m_name.member |= function.getCVQuals() != QualNone || function.getRefQual() != FrefQualNone;
        FunctionEncoding(nullptr, function.getName(), function.getParams(), nullptr, nullptr, function.getCVQuals(),
                         function.getRefQual())
            .printRight(m_text);
    }

    /// `So` reads std::ostream but std::basic_ostream<...> in constructors. One class needs one name.
    void printAbbreviation(SpecialSubKind kind)
    {
        Printer expanded;
        ExpandedSpecialSubstitution(kind).print(expanded);
        m_text += "std";
        closeScope();
        m_text += std::string_view(expanded).substr(std::string_view("std::").size());
    }

    void print(const Node& node)
    {
        switch (node.getKind()) {
        case Node::KFunctionEncoding: return printFunction(static_cast<const FunctionEncoding&>(node));
        case Node::KAbiTagAttr: return print(*static_cast<const AbiTagAttr&>(node).Base);
        case Node::KNestedName:
            print(*static_cast<const NestedName&>(node).Qual);
            closeScope();
            return print(*static_cast<const NestedName&>(node).Name);
        case Node::KLocalName:
            print(*static_cast<const LocalName&>(node).Encoding);
            closeScope();
            m_name.member = true;
            m_name.destructor = false;
            return print(*static_cast<const LocalName&>(node).Entity);
        case Node::KNameWithTemplateArgs:
            print(*static_cast<const NameWithTemplateArgs&>(node).Name);
            return static_cast<const NameWithTemplateArgs&>(node).TemplateArgs->print(m_text);
        case Node::KSpecialSubstitution:
        case Node::KExpandedSpecialSubstitution:
            return static_cast<const ExpandedSpecialSubstitution&>(node).match(
                [&](SpecialSubKind kind) { printAbbreviation(kind); });
        case Node::KCtorDtorName:
            static_cast<const CtorDtorName&>(node).match(
                [&](const Node*, bool destructor, int) { m_name.destructor = destructor; });
            m_name.member = true;
            return node.print(m_text);
        default: return node.print(m_text);
        }
    }

    Printer m_text;
    SourceName m_name;
};

} // namespace

std::optional<SourceName> demangle(std::string_view symbol)
{
    if (!symbol.starts_with("_Z"))
        return std::nullopt;
    const bool type = symbol.starts_with("_ZTS");
    Parser parser(type ? symbol.substr(4) : symbol);
    const Node* root = parser.parse();
    return root ? std::optional(Flattener().flatten(*root)) : std::nullopt;
}

std::vector<std::size_t> variantDigits(std::string_view symbol)
{
    Parser parser(symbol);
    return parser.parse() ? parser.variantDigits : std::vector<std::size_t>();
}

} // namespace arcscope::itanium
