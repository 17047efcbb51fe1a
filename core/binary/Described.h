#pragma once

#include "core/binary/Executable.h"

namespace arcscope {

// What DWARF tells about an executable.

struct SourcePlace {
    std::string file; ///< absolute when the compiler recorded its folder
    std::uint32_t line = 0;
};

/// A copy of a function's body within a routine.
struct InlinedBody {
    std::string symbol; ///< the bare name where the compiler recorded no symbol
    SourcePlace declaration;
    std::vector<AddressRange> code;
    std::optional<std::size_t> parent; ///< the body around it, which comes earlier in the list
    std::uint32_t callLine = 0;        ///< in the function around it
};

/// A class that has a vtable.
struct DynamicClass {
    struct Base {
        std::size_t index = 0; ///< in the list of classes
        std::int64_t offset = 0;
        bool isVirtual = false;
    };

    struct Method {
        std::string symbol;
        std::uint32_t slot = 0;
        SourcePlace declaration;
    };

    std::string name;     ///< qualified
    std::string witness;  ///< the symbol of any member, if one has a symbol
    bool defined = false; ///< otherwise only its name is known
    bool isStruct = false;
    std::vector<Base> bases;
    std::vector<Method> methods; ///< the virtual ones that it declares, but for the destructor
};

/// Of a translation unit.
struct UnitTraits {
    bool optimised = false;
    bool inlines = false;
};

} // namespace arcscope
