// The pass, for `clang -fpass-plugin=` and as `opt -passes=arcscope`.

#include "core/scan/Scan.h"
#include "instrument/pass/Stages.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

namespace arcscope::instrument {
namespace {

namespace cl = llvm::cl;
using llvm::PreservedAnalyses;

cl::opt<bool> edges("arcscope-edges", cl::desc("Count the edges of control flow"));
cl::list<std::string> trace("arcscope-trace", cl::desc("Record the values of the functions that fit"));
cl::opt<TraceAt> traceAt("arcscope-trace-at", cl::init(TraceAt::Both),
                         cl::values(clEnumValN(TraceAt::Blocks, "blocks", ""), clEnumValN(TraceAt::Exits, "exits", ""),
                                    clEnumValN(TraceAt::Both, "both", "")));
cl::opt<DebugInfo> debugInfo("arcscope-debug-info", cl::Hidden, cl::init(DebugInfo::Keep),
                             cl::values(clEnumValN(DebugInfo::Lines, "lines", ""),
                                        clEnumValN(DebugInfo::None, "none", "")));
cl::opt<bool> dropTypeTests("arcscope-drop-type-tests", cl::Hidden);

/// Empty outside the two stages, and for a module that was instrumented before.
using SharedLedger = std::shared_ptr<std::optional<Ledger>>;

llvm::FunctionAnalysisManager& functionAnalyses(llvm::Module& module, llvm::ModuleAnalysisManager& analyses)
{
    return analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
}

struct MarkPass : llvm::PassInfoMixin<MarkPass> {
    PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const
    {
        if (*ledger || embeddedFactsOf(module))
            return PreservedAnalyses::all();
        if (!module.getTargetTriple().isArch64Bit() || !module.getTargetTriple().isOSBinFormatELF()) {
            module.getContext().emitError("Arcscope instruments 64-bit ELF programs, and this is for '" +
                                          module.getTargetTriple().str() + "'. Build it with -pg instead");
            return PreservedAnalyses::all();
        }
        markSource(ledger->emplace(module), {edges, trace, traceAt, debugInfo, dropTypeTests},
                   functionAnalyses(module, analyses));
        return PreservedAnalyses::none();
    }

    static bool isRequired() { return true; }

    SharedLedger ledger;
};

struct CombinePass : llvm::PassInfoMixin<CombinePass> {
    PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& /*analyses*/) const
    {
        return *ledger && combineMarks(**ledger, function) ? PreservedAnalyses::allInSet<llvm::CFGAnalyses>()
                                                           : PreservedAnalyses::all();
    }

    SharedLedger ledger;
};

struct CountPass : llvm::PassInfoMixin<CountPass> {
    PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const
    {
        if (!*ledger)
            return PreservedAnalyses::all();
        for (llvm::Function& function : module)
            combineMarks(**ledger, function);
        const InnerFunctions inner = foldIntoCallers(**ledger);
        for (llvm::Function& function : module) {
            if (!function.isDeclaration())
                countLoopsInRegisters(**ledger, function, functionAnalyses(module, analyses));
        }
        lowerMarks(**ledger, inner);
        publish(**ledger);
        ledger->reset();
        return PreservedAnalyses::none();
    }

    static bool isRequired() { return true; }

    SharedLedger ledger;
};

void addPasses(llvm::PassBuilder& builder)
{
    using Level = llvm::OptimizationLevel;
    const auto ledger = std::make_shared<std::optional<Ledger>>();
    builder.registerPipelineStartEPCallback(
        [=](llvm::ModulePassManager& passes, Level) { passes.addPass(MarkPass{{}, ledger}); });
    builder.registerPeepholeEPCallback(
        [=](llvm::FunctionPassManager& passes, Level) { passes.addPass(CombinePass{{}, ledger}); });
    // Counting comes after inlining and before vectorising. At -O0 it waits until coroutines have been split.
    builder.registerOptimizerEarlyEPCallback(
        [=](llvm::ModulePassManager& passes, Level level, llvm::ThinOrFullLTOPhase) {
            if (level != Level::O0)
                passes.addPass(CountPass{{}, ledger});
        });
    builder.registerOptimizerLastEPCallback([=](llvm::ModulePassManager& passes, Level, llvm::ThinOrFullLTOPhase) {
        passes.addPass(CountPass{{}, ledger});
    });
    builder.registerPipelineParsingCallback(
        [=](llvm::StringRef name, llvm::ModulePassManager& passes, llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
            if (name != "arcscope")
                return false;
            passes.addPass(MarkPass{{}, ledger});
            passes.addPass(CountPass{{}, ledger});
            return true;
        });
}

} // namespace
} // namespace arcscope::instrument

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "arcscope", "1", arcscope::instrument::addPasses};
}
