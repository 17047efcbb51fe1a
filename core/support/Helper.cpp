#include "core/support/Helper.h"

#include "core/support/Error.h"
#include "core/support/Process.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <unistd.h>

namespace arcscope {

void runAsHelper(const std::function<void(std::string_view)>& work)
{
    becomeHelperProcess();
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
    } catch (const std::bad_alloc&) {
        llvm::errs() << "out of memory"; // as LLVM says it
        std::_Exit(EXIT_FAILURE);
    }
    std::_Exit(EXIT_SUCCESS);
}

} // namespace arcscope
