#include "core/read/LazyModules.h"

#include "core/support/Error.h"
#include "core/support/Text.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

namespace arcscope {

void configureLlvm(std::vector<const char*> options)
{
    // Otherwise the reader verifies every module that has debug information.
    options.insert(options.begin(), {"arcscope", "-disable-auto-upgrade-debug-info"});
    llvm::cl::ParseCommandLineOptions(options.size(), options.data());
}

std::vector<llvm::Module*> modulesIn(llvm::StringRef bytes)
{
    static llvm::LLVMContext context;
    static std::vector<llvm::Module*> modules;
    if (llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end())) {
        context.setDiscardValueNames(true);
        for (llvm::BitcodeModule& module : take(llvm::getBitcodeModuleList({bytes, "input"})))
            modules.push_back(take(module.getLazyModule(context, true, false)).release());
        return modules;
    }
    llvm::SMDiagnostic problem;
    auto module = llvm::parseAssemblyString(std::string(withoutByteOrderMark(bytes)), problem, context);
    if (!module)
        throw Error(fmt::format("line {}: {}", problem.getLineNo(), problem.getMessage().str()));
    return modules = {module.release()};
}

} // namespace arcscope
