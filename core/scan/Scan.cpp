#include "core/scan/Scan.h"

#include "core/facts/Storage.h"
#include "core/scan/Body.h"
#include "core/scan/Globals.h"
#include "core/scan/Tables.h"
#include "core/scan/Vtables.h"
#include "core/support/Error.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace arcscope {
namespace {

void check(llvm::Error error)
{
    if (error)
        throw Error(llvm::toString(std::move(error)));
}

} // namespace

std::optional<std::string> embeddedFactsOf(const llvm::Module& module)
{
    std::string all;
    for (const llvm::GlobalVariable& variable : module.globals()) {
        if (!variable.hasInitializer() || std::string_view(variable.getSection()) != facts::sectionName)
            continue;
        if (const auto* bytes = llvm::dyn_cast<llvm::ConstantDataArray>(variable.getInitializer()))
            all += bytes->getRawDataValues();
    }
    return all.empty() ? std::nullopt : std::optional(all);
}

facts::Facts scan(llvm::Module& module, Bodies bodies)
{
    check(module.materializeMetadata());
    facts::Facts facts;
    scanning::Tables tables(module, facts);
    scanning::scanVtables(tables);
    scanning::scanGlobals(tables);
    for (llvm::Function& function : module) {
        if (function.isDeclarationForLinker())
            continue;
        check(function.materialize());
        scanning::scanBody(function, tables);
        if (bodies == Bodies::Drop)
            function.deleteBody();
    }
    return facts;
}

} // namespace arcscope
