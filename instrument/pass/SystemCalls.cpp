#include "instrument/pass/Stages.h"

#include <llvm/IR/IRBuilder.h>

namespace arcscope::instrument {
namespace {

/// The direct calls of a function of the system.
std::vector<llvm::CallBase*> callsOf(llvm::Module& module, llvm::StringRef name)
{
    std::vector<llvm::CallBase*> calls;
    llvm::Function* function = module.getFunction(name);
    if (!function || !function->isDeclaration())
        return calls;
    for (llvm::User* user : function->users()) {
        if (auto* call = llvm::dyn_cast<llvm::CallBase>(user); call && call->getCalledOperand() == function)
            calls.push_back(call);
    }
    return calls;
}

void precede(llvm::Module& module, std::initializer_list<llvm::StringRef> names, llvm::StringRef hook)
{
    for (const llvm::StringRef name : names) {
        for (llvm::CallBase* call : callsOf(module, name)) {
            llvm::IRBuilder<> builder(call);
            callRuntime(builder, hook, {});
        }
    }
}

/// The wrapper takes the same arguments, and then the function.
void wrap(llvm::Module& module, std::initializer_list<llvm::StringRef> names, unsigned parameters,
          llvm::StringRef wrapper)
{
    for (const llvm::StringRef name : names) {
        for (llvm::CallBase* call : callsOf(module, name)) {
            if (!llvm::isa<llvm::CallInst>(call) || call->arg_size() != parameters || call->isMustTailCall())
                continue;
            llvm::SmallVector<llvm::Value*> arguments(call->args());
            arguments.push_back(call->getCalledOperand());
            llvm::IRBuilder<> builder(call);
            call->replaceAllUsesWith(callRuntime(builder, wrapper, arguments, call->getType()));
            call->eraseFromParent();
        }
    }
}

} // namespace

void interceptSystemCalls(llvm::Module& module)
{
    precede(module, {"_exit", "_Exit", "quick_exit", "daemon"}, "__arcscope_before_exit");
    precede(module, {"execl", "execle", "execlp", "execv", "execve", "execveat", "execvp", "execvpe", "fexecve"},
            "__arcscope_before_exec");
    wrap(module, {"signal", "__sysv_signal", "sysv_signal", "bsd_signal"}, 2, "__arcscope_signal");
    wrap(module, {"sigaction"}, 3, "__arcscope_sigaction");
}

} // namespace arcscope::instrument
