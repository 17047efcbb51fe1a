#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace arcscope {

/// The one spelling that all symbols of a source function share. It drops a clone's suffix (`.cold`, `.part.0`,
/// `.llvm.123`), a symbol version and a thunk's prefix, and turns every constructor or destructor variant into
/// the first.
std::string canonicalSymbol(std::string_view symbol);

/// The symbol without a clone's suffix or a version.
std::string_view withoutCloneSuffix(std::string_view symbol);

/// Whether the symbol only adjusts `this` or the result, and passes the call on.
bool isThunk(std::string_view symbol);

/// A demangled name, cut into its scopes. All of it is printable.
struct SourceName {
    struct Part {
        std::uint32_t start = 0;
        std::uint32_t end = 0;
    };

    std::string qualified;    ///< "geo::Square::area() const", with no return type
    std::vector<Part> scopes; ///< outermost first: "geo", "Square"
    std::uint32_t nameStart = 0;
    bool member = false; ///< the name alone shows that its scope is a class
    bool destructor = false;

    std::string_view name() const { return std::string_view(qualified).substr(nameStart); }
};

/// Takes C, C++ and Rust symbols, and the name of a C++ type as `_ZTS...`. What is not mangled is its own name.
SourceName demangle(std::string_view symbol);

} // namespace arcscope
