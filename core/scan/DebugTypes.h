#pragma once

#include "core/facts/Places.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace arcscope::scanning {

/// Turns debug information into the types, records and files of the facts, each when it is first needed.
class DebugTypes final : public facts::Places {
public:
    explicit DebugTypes(facts::Facts& facts) : m_facts(facts) {}

    /// Also adds every record that the type leads to.
    facts::Type typeOf(const llvm::DIType* type);
    facts::TypeKey keyOf(const llvm::DISubroutineType& type);
    std::optional<facts::PathId> fileOf(const llvm::DIFile* file);

    /// Notes the mangled name of a member of a record that has been added.
    void addWitness(facts::TypeKey key, llvm::StringRef symbol);

    facts::RecordRef record(facts::TypeKey key, const facts::Facts* home) const override;

private:
    facts::Place rootOf(const facts::Access& access, const facts::Facts& home) const override;

    facts::Type convert(const llvm::DIType* type);
    facts::TypeKey keyOfScope(const llvm::DIScope* scope);
    void addRecord(const llvm::DICompositeType& type, llvm::StringRef typedefName);
    void addMember(facts::Record& record, const llvm::DIDerivedType& member, bool inUnion);
    void addMethod(facts::Record& record, const llvm::DISubprogram& method);

    facts::Facts& m_facts;
    llvm::DenseMap<const llvm::DIType*, facts::Type> m_types;
    llvm::DenseMap<const llvm::DIScope*, facts::TypeKey> m_keys;
    llvm::DenseMap<const llvm::DIFile*, facts::PathId> m_files;
    llvm::DenseMap<std::uint64_t, std::size_t> m_records;
    llvm::DenseSet<const llvm::DIType*> m_met;
    std::vector<std::pair<const llvm::DICompositeType*, llvm::StringRef>> m_toAdd;
};

/// The path of a file, absolute when its directory is known.
std::string pathOf(const llvm::DIFile& file);

/// The size of an array's elements, and 0 for other types.
std::int64_t strideOf(const llvm::DIType* type);

/// "geo::Shape", from the names of a scope and of those around it.
std::string qualifiedNameOf(const llvm::DIScope* scope);

} // namespace arcscope::scanning
