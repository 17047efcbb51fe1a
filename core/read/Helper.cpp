#include "core/read/Helper.h"

#include "core/support/Error.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

#include <unistd.h>

namespace arcscope {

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

void runAsHelper(std::vector<const char*> llvmOptions, const std::function<void(llvm::StringRef)>& work)
{
    becomeHelperProcess();
    // Otherwise the reader verifies every module that has debug information.
    llvmOptions.insert(llvmOptions.begin(), {"arcscope", "-disable-auto-upgrade-debug-info"});
    llvm::cl::ParseCommandLineOptions(llvmOptions.size(), llvmOptions.data());
    endWith([&] {
        const auto input = llvm::MemoryBuffer::getOpenFile(STDIN_FILENO, "input", -1, false);
        if (!input)
            throw Error(input.getError().message());
        work((*input)->getBuffer());
        llvm::outs().flush();
    });
}

void endWith(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        llvm::errs() << error.what();
        std::_Exit(EXIT_FAILURE);
    }
    std::_Exit(EXIT_SUCCESS);
}

} // namespace arcscope
