#include "core/compile/Assembly.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

namespace arcscope {
namespace {

using Token = std::string_view;

bool isWordCharacter(unsigned char character)
{
    return std::isalnum(character) || character == '_' || character == '$' || character >= 0x80;
}

/// The end of the literal whose opening quote is at `start`.
std::size_t literalEnd(std::string_view text, std::size_t start)
{
    if (text[start] == '"' && start > 0 && text[start - 1] == 'R') {
        const std::string closing = ')' + std::string(text.substr(start + 1, text.find('(', start) - start - 1)) + '"';
        return std::min(text.find(closing, start), text.size()) + closing.size();
    }
    std::size_t end = start + 1;
    while (end < text.size() && text[end] != text[start] && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

/// Words, literals and single characters. Directives are passed over.
std::vector<Token> tokensOf(std::string_view text)
{
    std::vector<Token> tokens;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        const unsigned char first = text[start];
        end = start + 1;
        if (first == '#') {
            end = text.find('\n', start);
        } else if (first == '"' || first == '\'') {
            end = literalEnd(text, start);
        } else if (isWordCharacter(first)) {
            while (end < text.size() && (isWordCharacter(text[end]) || (text[end] == '\'' && std::isdigit(first))))
                ++end;
        }
        if (first != '#' && !std::isspace(first))
            tokens.push_back(text.substr(start, end - start));
    }
    return tokens;
}

class Rewriter {
public:
    explicit Rewriter(std::string_view text) : m_text(text), m_result(text) {}

    std::string run()
    {
        const std::vector<Token> tokens = tokensOf(m_text);
        Token storage;
        for (auto token = tokens.begin(); token != tokens.end(); ++token) {
            if (*token == "register")
                storage = *token;
            else if (*token == ";" || *token == "{" || *token == ")")
                storage = {};
            else if (*token == "asm" || *token == "__asm" || *token == "__asm__")
                rewrite({token, tokens.end()}, storage);
        }
        return std::move(m_result);
    }

private:
    enum Part : int { Instructions, Outputs, Inputs, Clobbers };

    /// `with` is no longer than the token.
    void replace(Token token, std::string_view with = {})
    {
        const auto start = m_result.begin() + (token.data() - m_text.data());
        std::replace_if(start, start + std::ssize(token), [](char character) { return character != '\n'; }, ' ');
        std::ranges::copy(with.substr(0, token.size()), start);
    }

    static bool isSymbol(Token literal)
    {
        return std::ranges::all_of(literal, [](char c) { return isWordCharacter(c) || c == '"' || c == '.'; });
    }

    /// `tokens` starts at the keyword. `storage` is the `register` of the declaration, if it is one.
    void rewrite(std::span<const Token> tokens, Token storage)
    {
        int depth = 0;
        int part = Instructions;
        Token previous;
        for (const Token token : tokens) {
            depth += (token == "(") - (token == ")");
            if (depth == 0 && token == ";")
                return;
            if (!storage.empty()) {
                replace(storage);
                replace(token);
            } else if (depth == 1 && token == ":") {
                ++part;
            } else if (depth == 1 && part == Clobbers && token != "(") {
                replace(token);
            } else if (depth == 1 && token.starts_with('"')) {
                if (part == Instructions && !isSymbol(token))
                    replace(token, R"("")");
                else if (part != Instructions)
                    replace(token, previous.starts_with('"') ? "" : part == Outputs ? R"("=X")" : R"("X")");
            }
            if (depth == 0 && token == ")")
                return;
            previous = token;
        }
    }

    std::string_view m_text;
    std::string m_result;
};

} // namespace

std::string withNeutralAssembly(std::string_view preprocessed)
{
    return Rewriter(preprocessed).run();
}

} // namespace arcscope
