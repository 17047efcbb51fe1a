// arcscope-reader: bitcode or textual IR on standard input, the facts of each module on standard output.
// With --producer, it prints who wrote the bitcode.
// LLVM trusts what it reads, so a damaged file can crash it. Here that costs one process.

#include "core/facts/Storage.h"
#include "core/scan/Scan.h"
#include "core/support/Error.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <cstdlib>
#include <unistd.h>

namespace arcscope {
namespace {

template <class T> T take(llvm::Expected<T> result)
{
    if (!result)
        throw Error(llvm::toString(result.takeError()));
    return std::move(*result);
}

/// The module is left to the end of the process, which is quicker than freeing it.
void writeFacts(std::unique_ptr<llvm::Module> module)
{
    llvm::Module& code = *module.release();
    const auto embedded = embeddedFactsOf(code);
    llvm::outs() << (embedded ? *embedded : facts::encode(scan(code, Bodies::Drop)));
}

void readBitcode(llvm::MemoryBufferRef bytes, llvm::LLVMContext& context)
{
    context.setDiscardValueNames(true);
    for (llvm::BitcodeModule& module : take(llvm::getBitcodeModuleList(bytes)))
        writeFacts(take(module.getLazyModule(context, true, false)));
}

void readText(llvm::StringRef text, llvm::LLVMContext& context)
{
    const std::string terminated(withoutByteOrderMark(text));
    llvm::SMDiagnostic problem;
    auto module = llvm::parseAssemblyString(terminated, problem, context);
    if (!module)
        throw Error(fmt::format("line {}: {}", problem.getLineNo(), problem.getMessage().str()));
    writeFacts(std::move(module));
}

} // namespace
} // namespace arcscope

int main(int count, char** arguments)
{
    arcscope::becomeHelperProcess();
    // Otherwise the reader verifies every module that has debug information.
    const std::array options{static_cast<const char*>(arguments[0]), "-disable-auto-upgrade-debug-info"};
    llvm::cl::ParseCommandLineOptions(options.size(), options.data());

    llvm::LLVMContext context;
    const auto input = llvm::MemoryBuffer::getOpenFile(STDIN_FILENO, "input", -1, false);
    try {
        if (!input)
            throw arcscope::Error(input.getError().message());
        const llvm::StringRef bytes = (*input)->getBuffer();
        if (count > 1 && std::string_view(arguments[1]) == "--producer")
            llvm::outs() << arcscope::take(llvm::getBitcodeProducerString(**input));
        else if (llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end()))
            arcscope::readBitcode(**input, context);
        else
            arcscope::readText(bytes, context);
    } catch (const arcscope::Error& error) {
        llvm::errs() << error.what();
        std::_Exit(EXIT_FAILURE);
    }
    llvm::outs().flush();
    std::_Exit(EXIT_SUCCESS);
}
