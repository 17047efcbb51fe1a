#include "core/counters/Work.h"
#include "core/scan/Chart.h"
#include "core/support/LlvmErrors.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/ProfileData/InstrProf.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>

#include <map>

namespace arcscope {
namespace {

using facts::Step;
using llvm::dyn_cast;

struct Analyses {
    Analyses()
    {
        add<llvm::PassInstrumentationAnalysis, llvm::TargetLibraryAnalysis, llvm::DominatorTreeAnalysis,
            llvm::PostDominatorTreeAnalysis, llvm::LoopAnalysis, llvm::BranchProbabilityAnalysis,
            llvm::BlockFrequencyAnalysis>();
        modules.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
        modules.registerPass([this] { return llvm::FunctionAnalysisManagerModuleProxy(functions); });
    }

    template <class... Analysis> void add()
    {
        (functions.registerPass([] { return Analysis(); }), ...);
    }

    llvm::FunctionAnalysisManager functions;
    llvm::ModuleAnalysisManager modules;
};

struct Increment {
    std::uint64_t name = 0; ///< a hash of the name of the function that the counter belongs to
    std::uint64_t hash = 0;
    std::uint32_t counters = 0;
    std::uint32_t index = 0;
    bool byOne = false;
};

std::optional<Increment> asIncrement(const llvm::Instruction& instruction)
{
    using namespace llvm::PatternMatch;
    if (const auto* call = dyn_cast<llvm::InstrProfIncrementInst>(&instruction)) {
        return Increment{llvm::MD5Hash(llvm::getPGOFuncNameVarInitializer(call->getName())),
                         call->getHash()->getZExtValue(),
                         static_cast<std::uint32_t>(call->getNumCounters()->getZExtValue()),
                         static_cast<std::uint32_t>(call->getIndex()->getZExtValue()), match(call->getStep(), m_One())};
    }
    const auto* store = dyn_cast<llvm::StoreInst>(&instruction);
    const auto* atomic = dyn_cast<llvm::AtomicRMWInst>(&instruction);
    if (!store && !atomic)
        return std::nullopt;
    const llvm::Value* address = store ? store->getPointerOperand() : atomic->getPointerOperand();
    const llvm::Module& module = *instruction.getModule();
    llvm::APInt offset(module.getDataLayout().getIndexTypeSizeInBits(address->getType()), 0);
    const auto* counters = dyn_cast<llvm::GlobalVariable>(
        address->stripAndAccumulateConstantOffsets(module.getDataLayout(), offset, true));
    llvm::StringRef name = counters ? counters->getName() : "";
    if (!name.consume_front("__profc_") || !counters->getValueType()->isArrayTy())
        return std::nullopt;
    const llvm::GlobalVariable* data = module.getNamedGlobal(("__profd_" + name).str());
    if (!data || !data->hasInitializer())
        return std::nullopt;
    const auto field = [&](unsigned index) {
        const auto* number =
            llvm::dyn_cast_or_null<llvm::ConstantInt>(data->getInitializer()->getAggregateElement(index));
        return number ? number->getZExtValue() : 0;
    };
    return Increment{field(0), field(1), static_cast<std::uint32_t>(counters->getValueType()->getArrayNumElements()),
                     static_cast<std::uint32_t>(offset.getZExtValue() / sizeof(std::uint64_t)),
                     store ? match(store->getValueOperand(), m_Add(m_Load(m_Specific(address)), m_One()))
                           : match(atomic->getValOperand(), m_One())};
}

/// The hashes of the names that a profile may know the function by.
std::array<std::uint64_t, 4> namesOf(const llvm::Function& function)
{
    const std::string name = llvm::GlobalValue::dropLLVMManglingEscape(function.getName()).str();
    const std::string& source = function.getParent()->getSourceFileName();
    return {llvm::MD5Hash(name), llvm::MD5Hash(source + ':' + name), llvm::MD5Hash(source + ';' + name),
            llvm::MD5Hash(llvm::sys::path::filename(source).str() + ':' + name)};
}

Step::Kind kindOf(const llvm::CallBase& call)
{
    if (call.hasFnAttr(llvm::Attribute::ReturnsTwice))
        return Step::Kind::ForkingCall;
    return call.doesNotReturn() ? Step::Kind::LeavingCall : Step::Kind::Call;
}

facts::BodyMap mapBody(llvm::Function& function, FactIndex& index, Analyses& analyses, facts::CounterMap& map)
{
    facts::BodyMap body{index.chartOf(function)};
    const llvm::BlockFrequencyInfo* frequencies = nullptr;
    if (const auto entries = function.getEntryCount()) {
        body.carriedEntries = entries->getCount();
        frequencies = &analyses.functions.getResult<llvm::BlockFrequencyAnalysis>(function);
    }
    std::optional<std::array<std::uint64_t, 4>> names; // plain bitcode never needs them
    const auto isOwn = [&](const Increment& increment) {
        return llvm::is_contained(names ? *names : names.emplace(namesOf(function)), increment.name);
    };
    std::map<std::uint32_t, int> places;
    for (const llvm::BasicBlock& block : function) {
        std::vector<Step>& steps = body.steps.emplace_back();
        for (const llvm::Instruction& instruction : block) {
            const auto* call = dyn_cast<llvm::CallBase>(&instruction);
            if (const auto increment = asIncrement(instruction); increment && isOwn(*increment)) {
                body.hash = increment->hash;
                body.counters = increment->counters;
                map.atomic |= instruction.isAtomic();
                places[increment->index] += increment->byOne ? 1 : 2;
                steps.push_back({Step::Kind::Counter, increment->index});
            } else if (const auto source = call ? index.sourceCallOf(*call) : std::nullopt) {
                steps.push_back({kindOf(*call), 0, source->caller, source->callee, source->location,
                                 frequencies ? frequencies->getBlockProfileCount(&block) : std::nullopt,
                                 !call->doesNotThrow(), llvm::isa<llvm::InvokeInst>(call)});
            }
        }
    }
    // A counter that rises in two places, or by other amounts than 1, is the count of no block.
    for (std::vector<Step>& steps : body.steps)
        std::erase_if(steps,
                      [&](const Step& step) { return step.kind == Step::Kind::Counter && places[step.counter] > 1; });
    return body;
}

/// Only optimisation marks tail calls, and addresses as unimportant within a module.
bool isOptimised(const llvm::Function& function)
{
    return function.getUnnamedAddr() == llvm::GlobalValue::UnnamedAddr::Local ||
           llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
               const auto* call = dyn_cast<llvm::CallInst>(&instruction);
               return call && call->getTailCallKind() == llvm::CallInst::TCK_Tail &&
                      !call->getFunction()->getName().starts_with("_ZT");
           });
}

} // namespace

facts::CounterMap mapOf(llvm::Module& module, facts::Facts& facts, bool generate)
{
    check(module.materializeMetadata());
    facts::CounterMap map{.optimised = llvm::any_of(module, isOptimised)};
    map.instrumented = llvm::any_of(module.globals(), [](const llvm::GlobalVariable& variable) {
        return variable.getName().starts_with("__profc_") || variable.getName().starts_with("__profn_");
    });
    Analyses analyses;
    if (generate && !map.instrumented) {
        check(module.materializeAll());
        llvm::PGOInstrumentationGen().run(module, analyses.modules);
        analyses.functions.clear();
    }
    map.irLevel = llvm::isIRPGOFlagSet(&module);

    FactIndex index(facts);
    for (llvm::Function& function : module) {
        if (function.isDeclarationForLinker() || !index.idOf(&function))
            continue;
        check(function.materialize());
        map.optimised |= isOptimised(function);
        map.bodies.push_back(mapBody(function, index, analyses, map));
        analyses.functions.clear();
        function.deleteBody();
    }
    return map;
}

} // namespace arcscope
