#include "core/names/ShortName.h"
#include "core/names/Symbols.h"
#include "instrument/pass/Stages.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/GlobPattern.h>

namespace arcscope::instrument {
namespace {

using llvm::dyn_cast;

/// The resolver of an ifunc, and what it calls, may run before there is thread-local storage.
llvm::DenseSet<const llvm::Function*> resolversOf(const llvm::Module& module)
{
    llvm::DenseSet<const llvm::Function*> found;
    std::vector<const llvm::Function*> pending;
    for (const llvm::GlobalIFunc& function : module.ifuncs())
        pending.push_back(function.getResolverFunction());
    while (!pending.empty()) {
        const llvm::Function* function = pending.back();
        pending.pop_back();
        if (!function || !found.insert(function).second)
            continue;
        for (const llvm::Instruction& instruction : llvm::instructions(function)) {
            if (const auto* call = dyn_cast<llvm::CallBase>(&instruction))
                pending.push_back(call->getCalledFunction());
        }
    }
    return found;
}

/// A function that is declared `pure` or `const` now counts, so its calls must be neither dropped nor shared.
void allowCounting(llvm::Function& function, const llvm::TargetLibraryInfo& library)
{
    llvm::LibFunc known{};
    const llvm::StringRef name = function.getName();
    const bool isSystems = function.isDeclaration() &&
                           (library.getLibFunc(function, known) || name.starts_with("__") || name == "pthread_self");
    if (function.isIntrinsic() || isSystems || !function.hasFnAttribute(llvm::Attribute::Memory))
        return;
    const auto counting = llvm::MemoryEffects::inaccessibleMemOnly();
    function.setMemoryEffects(function.getMemoryEffects() | counting);
    for (llvm::User* user : function.users()) {
        if (auto* call = dyn_cast<llvm::CallBase>(user); call && call->getCalledFunction() == &function)
            call->setMemoryEffects(function.getMemoryEffects());
    }
}

class Patterns {
public:
    Patterns(const std::vector<std::string>& texts, llvm::LLVMContext& context)
    {
        for (const std::string& text : texts) {
            if (auto pattern = llvm::GlobPattern::create(text))
                m_patterns.push_back(std::move(*pattern));
            else
                context.emitError("--arcscope-trace=" + text + ": " + llvm::toString(pattern.takeError()) +
                                  ". Give a function's name, with * and ? for any letters");
        }
    }

    /// A pattern fits the symbol, the whole name, or the bare name with or without its outer scopes.
    bool fit(llvm::StringRef symbol) const
    {
        if (m_patterns.empty())
            return false;
        const std::string whole = demangle(symbol).qualified;
        const std::string bare = bareName(whole);
        llvm::SmallVector<llvm::StringRef> names{symbol, whole};
        for (llvm::StringRef rest = bare; !rest.empty(); rest = rest.split("::").second)
            names.push_back(rest);
        return llvm::any_of(m_patterns, [&](const llvm::GlobPattern& pattern) {
            return llvm::any_of(names, [&](llvm::StringRef name) { return pattern.match(name); });
        });
    }

private:
    std::vector<llvm::GlobPattern> m_patterns;
};

void markCalls(Ledger& ledger, llvm::Function& function)
{
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        auto* call = dyn_cast<llvm::CallBase>(&instruction);
        const auto source = call ? ledger.index.sourceCallOf(*call) : std::nullopt;
        if (!source)
            continue;
        if (source->callee) {
            ledger.probes().calls.push_back(
                {source->caller, *source->callee, source->location, ledger.markEvent(call->getIterator())});
        } else {
            llvm::IRBuilder<> builder(call);
            addMark(builder, MarkKind::Dispatch, indexOf(ledger.probes().sites.add({source->caller, source->location})),
                    call->getCalledOperand());
        }
    }
}

void dropTypeTests(llvm::Module& module)
{
    for (const auto id : {llvm::Intrinsic::type_test, llvm::Intrinsic::public_type_test}) {
        llvm::Function* test = llvm::Intrinsic::getDeclarationIfExists(&module, id);
        if (!test)
            continue;
        for (llvm::User* call : llvm::make_early_inc_range(test->users())) {
            for (llvm::User* user : llvm::make_early_inc_range(call->users())) {
                if (auto* assumption = dyn_cast<llvm::AssumeInst>(user))
                    assumption->eraseFromParent();
            }
            if (call->use_empty())
                llvm::cast<llvm::Instruction>(call)->eraseFromParent();
        }
        if (test->use_empty())
            test->eraseFromParent();
    }
    for (llvm::GlobalVariable& variable : module.globals())
        variable.eraseMetadata(llvm::LLVMContext::MD_vcall_visibility);
}

} // namespace

void markSource(Ledger& ledger, const Options& options, llvm::FunctionAnalysisManager& analyses)
{
    llvm::Module& module = ledger.module;
    if (options.dropTypeTests)
        dropTypeTests(module);

    const Patterns traced(options.trace, module.getContext());
    const auto resolvers = resolversOf(module);
    std::vector<llvm::Function*> bodies;
    for (llvm::Function& function : module) {
        allowCounting(function, analyses.getResult<llvm::TargetLibraryAnalysis>(function));
        if (!function.isDeclaration() && ledger.index.idOf(&function) && !resolvers.contains(&function) &&
            !function.hasFnAttribute(llvm::Attribute::Naked) && !function.hasFnAttribute(llvm::Attribute::NoProfile))
            bodies.push_back(&function);
    }
    for (llvm::Function* function : bodies) {
        std::optional<facts::FlowChart> chart;
        if (options.edges)
            chart = ledger.index.chartOf(*function);
        if (traced.fit(function->getName()) && !isThunk(function->getName()))
            traceValues(ledger, *function, options.traceAt);
        markCalls(ledger, *function);
        const TallyId entry = ledger.markEvent(function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        ledger.probes().entries.push_back({*ledger.index.idOf(function), entry});
        if (chart)
            markEdges(ledger, *function, std::move(*chart), entry, analyses);
    }
    interceptSystemCalls(module);

    if (options.debugInfo == DebugInfo::None)
        llvm::StripDebugInfo(module);
    else if (options.debugInfo == DebugInfo::Lines)
        llvm::stripNonLineTableDebugInfo(module);
}

} // namespace arcscope::instrument
