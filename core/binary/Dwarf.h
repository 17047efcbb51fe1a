#pragma once

#include "core/binary/Described.h"

namespace llvm {
class DWARFContext;
class DWARFUnit;
} // namespace llvm

namespace llvm::object {
class ObjectFile;
}

namespace arcscope {

/// LLVM's reader of DWARF, for arcscope-dwarf. What is missing gives empty answers, and damage may crash it.
/// A routine is given by its first address.
class Dwarf {
public:
    /// The bytes of an ELF file must outlive this.
    explicit Dwarf(std::string_view bytes);
    ~Dwarf();

    std::optional<SourcePlace> lineAt(Address address);
    std::optional<SourcePlace> definitionOf(Address routine);
    std::optional<UnitTraits> traitsAt(Address routine);
    std::vector<InlinedBody> inlinedIn(Address routine);
    std::vector<DynamicClass> dynamicClasses();

private:
    UnitTraits traitsOf(llvm::DWARFUnit& unit);

    std::unique_ptr<llvm::object::ObjectFile> m_object;
    std::unique_ptr<llvm::DWARFContext> m_context;
    HashMap<const llvm::DWARFUnit*, UnitTraits> m_traits;
};

} // namespace arcscope
