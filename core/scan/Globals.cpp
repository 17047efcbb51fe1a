#include "core/scan/Globals.h"

#include "core/scan/Tables.h"

#include <llvm/IR/Module.h>

namespace arcscope::scanning {

using namespace facts;

namespace {

bool listsEntries(const llvm::GlobalVariable& global)
{
    const llvm::StringRef section = global.getSection();
    return global.getName() == "llvm.global_ctors" || global.getName() == "llvm.global_dtors" ||
           section.starts_with(".init_array") || section.starts_with(".fini_array") ||
           section.starts_with(".preinit_array");
}

/// Data of the compiler's own, through which the program calls nothing.
bool isBookkeeping(llvm::StringRef name)
{
    return name.starts_with("llvm.") || name.starts_with("_ZT") || name.starts_with("__prof") ||
           name.starts_with("__llvm_");
}

/// The initial value of a local. Its functions flow where it is copied to.
bool isInitialiserOfLocal(const llvm::GlobalVariable& global)
{
    return global.hasPrivateLinkage() && global.getName().starts_with("__const.");
}

} // namespace

void scanGlobals(Tables& tables)
{
    Facts& facts = tables.facts();
    for (const llvm::GlobalVariable& global : tables.module().globals()) {
        if (!global.hasInitializer())
            continue;
        if (listsEntries(global)) {
            tables.forEachFunctionIn(*global.getInitializer(),
                                     [&](FunctionId id, std::int64_t) { facts.functions[id].entry = true; });
            continue;
        }
        if (isBookkeeping(global.getName()))
            continue;
        // Another module may use it, and know it only by name.
        if (!global.hasLocalLinkage() && global.hasMetadata(llvm::LLVMContext::MD_dbg))
            tables.variableOf(global);
        tables.forEachFunctionIn(*global.getInitializer(), [&](FunctionId id, std::int64_t offset) {
            facts.functions[id].addressTaken = true;
            if (isInitialiserOfLocal(global) && !tables.optimised())
                return;
            const Access access{.root = Access::Root::Variable,
                                .variable = tables.variableOf(global),
                                .steps = {{Access::Step::Kind::Offset, offset}}};
            facts.flows.push_back({{Endpoint::Kind::Function, id}, {.kind = Endpoint::Kind::Memory, .access = access}});
        });
    }

    // A call to an ifunc goes to whatever its resolver returned.
    for (const llvm::GlobalIFunc& function : tables.module().ifuncs()) {
        if (const auto resolver = tables.functionOf(function.getResolverFunction())) {
            const FunctionId id = *tables.functionOf(&function);
            facts.functions[*resolver].entry = true;
            facts.dispatchedCalls.push_back(
                {id, {}, facts.functions[id].signature, {{Endpoint::Kind::Result, resolver}}});
        }
    }
}

} // namespace arcscope::scanning
