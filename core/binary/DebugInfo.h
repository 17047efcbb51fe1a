#pragma once

#include "core/binary/Executable.h"

#include <string>

namespace llvm {
class DWARFContext;
class DWARFUnit;
} // namespace llvm

namespace arcscope {

struct SourcePlace {
    std::string file; ///< absolute when the compiler recorded its folder
    std::uint32_t line = 0;
};

/// A copy of a function's body within a routine.
struct InlinedBody {
    std::string_view symbol; ///< the bare name where the compiler recorded no symbol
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
        std::string_view symbol;
        std::uint32_t slot = 0;
        SourcePlace declaration;
    };

    std::string name;         ///< qualified
    std::string_view witness; ///< the symbol of any member, if one has a symbol
    bool defined = false;     ///< otherwise only its name is known
    bool isStruct = false;
    std::vector<Base> bases;
    std::vector<Method> methods; ///< the virtual ones that it declares, but for the destructor
};

/// An executable's DWARF, read only as far as it is asked. What is missing or damaged gives empty answers.
/// For one thread at a time.
class DebugInfo {
public:
    /// The executable must outlive this.
    explicit DebugInfo(const Executable& executable);
    ~DebugInfo();

    /// The line that an instruction was compiled from.
    std::optional<SourcePlace> lineAt(Address address);
    /// Where the routine's function is defined.
    std::optional<SourcePlace> definitionOf(const Routine& routine);
    std::optional<bool> isOptimised(const Routine& routine);
    std::vector<InlinedBody> inlinedIn(const Routine& routine);
    /// With their bases, each once. It reads all entries of the C++ units.
    std::vector<DynamicClass> dynamicClasses();

private:
    struct Traits {
        bool optimised = false;
        bool inlines = false;
    };

    Traits traitsOf(llvm::DWARFUnit& unit);

    std::unique_ptr<llvm::DWARFContext> m_context;
    HashMap<const llvm::DWARFUnit*, Traits> m_traits;
};

} // namespace arcscope
