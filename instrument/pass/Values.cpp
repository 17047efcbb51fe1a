#include "core/graph/Trace.h"
#include "core/names/ShortName.h"
#include "core/names/Symbols.h"
#include "instrument/pass/Stages.h"
#include "instrument/pass/ValueNames.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace arcscope::instrument {
namespace {

using llvm::dyn_cast;
using Type = TracedVariable::Type;
using Role = TracedVariable::Role;

struct Reading {
    llvm::Value* value = nullptr;
    std::string name;
    Type type = Type::Signed;
    Role role = Role::Computed;
};

std::optional<Type> typeOf(const llvm::Value& value, const llvm::DIType* source)
{
    const llvm::Type* type = value.getType();
    if (type->isPointerTy())
        return Type::Pointer;
    if (type->isFloatingPointTy())
        return type->getPrimitiveSizeInBits() <= 32 ? Type::Float : Type::Double;
    if (!type->isIntegerTy() || type->getIntegerBitWidth() > 64)
        return std::nullopt;
    source = plainType(source);
    if (const auto* enumeration = llvm::dyn_cast_or_null<llvm::DICompositeType>(source))
        source = plainType(enumeration->getBaseType());
    const auto* basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(source);
    if (type->isIntegerTy(1) || (basic && basic->getEncoding() == llvm::dwarf::DW_ATE_boolean))
        return Type::Boolean;
    return basic && basic->getSignedness() == llvm::DIBasicType::Signedness::Unsigned ? Type::Unsigned : Type::Signed;
}

const llvm::DIType* resultTypeOf(const llvm::Function& function)
{
    const llvm::DISubprogram* subprogram = function.getSubprogram();
    const llvm::DISubroutineType* type = subprogram ? subprogram->getType() : nullptr;
    return type && type->getTypeArray().size() > 0 ? type->getTypeArray()[0] : nullptr;
}

/// A later value of one name replaces an earlier one.
void note(std::vector<Reading>& readings, llvm::Value& value, const Named& named, Role role)
{
    const auto type = typeOf(value, named.type);
    if (!type || llvm::isa<llvm::UndefValue>(value) || named.name.find("_vptr") != std::string::npos)
        return;
    std::erase_if(readings, [&](const Reading& reading) { return reading.name == named.name; });
    readings.push_back({&value, named.name, *type, role});
}

llvm::Value* bitsOf(llvm::IRBuilderBase& builder, const Reading& reading)
{
    llvm::Type* word = builder.getInt64Ty();
    switch (reading.type) {
    case Type::Pointer: return builder.CreatePtrToInt(reading.value, word);
    case Type::Float:
    case Type::Double: return builder.CreateBitCast(builder.CreateFPCast(reading.value, builder.getDoubleTy()), word);
    default: return builder.CreateIntCast(reading.value, word, reading.type == Type::Signed);
    }
}

class Tracer {
public:
    Tracer(Ledger& ledger, llvm::Function& function) : m_ledger(ledger), m_function(function), m_names(function) {}

    void run(TraceAt at)
    {
        // The runtime tells depth by the addresses of frames.
        m_function.removeFnAttr(llvm::Attribute::InlineHint);
        m_function.addFnAttr(llvm::Attribute::NoInline);
        const std::vector<Reading> arguments = argumentsOf();
        std::vector<std::vector<Reading>> computed;
        for (llvm::BasicBlock& block : m_function)
            computed.push_back(computedIn(block));

        llvm::IRBuilder<> builder(&*m_function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        std::size_t most = arguments.size() + 1;
        for (const std::vector<Reading>& readings : computed)
            most = std::max(most, readings.size());
        m_buffer = builder.CreateAlloca(builder.getInt64Ty(), builder.getInt32(most));
        m_depth = callRuntime(
            builder, "__arcscope_trace_enter",
            builder.CreateIntrinsic(builder.getPtrTy(), llvm::Intrinsic::frameaddress, {builder.getInt32(0)}),
            builder.getInt32Ty());
        std::uint32_t number = 0;
        for (llvm::BasicBlock& block : m_function) {
            llvm::Instruction* tail = block.getTerminatingMustTailCall();
            builder.SetInsertPoint(tail ? tail : block.getTerminator());
            if (at != TraceAt::Exits)
                record(builder, number, computed[number]);
            ++number;
            if (auto* exit = dyn_cast<llvm::ReturnInst>(block.getTerminator())) {
                std::vector<Reading> readings = arguments;
                if (exit->getReturnValue() && !tail)
                    note(readings, *exit->getReturnValue(), {"return", resultTypeOf(m_function)}, Role::Result);
                if (at != TraceAt::Blocks)
                    record(builder, std::nullopt, readings);
                callRuntime(builder, "__arcscope_trace_leave", m_depth);
            }
        }
    }

private:
    /// Each with the value that it was given, under the name of where it is first stored.
    std::vector<Reading> argumentsOf() const
    {
        llvm::DenseMap<const llvm::Value*, Named> names;
        for (llvm::Instruction& instruction : m_function.getEntryBlock()) {
            for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
                if (const llvm::DILocalVariable* variable = record.getVariable(); variable->isParameter())
                    names.try_emplace(record.getValue(), Named{variable->getName().str(), variable->getType()});
            }
            if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
                const llvm::Value* value = store->getValueOperand();
                if (const auto* widened = dyn_cast<llvm::ZExtInst>(value))
                    value = widened->getOperand(0);
                if (const auto place = m_names.placeAt(store->getPointerOperand()))
                    names.try_emplace(value, *place);
            }
        }
        std::vector<Reading> readings;
        for (llvm::Argument& argument : m_function.args()) {
            Named named = names.lookup(&argument);
            if (named.name.empty())
                named.name = "#" + std::to_string(argument.getArgNo() + 1);
            if (!argument.hasStructRetAttr())
                note(readings, argument, named, Role::Argument);
        }
        return readings;
    }

    std::vector<Reading> computedIn(llvm::BasicBlock& block) const
    {
        std::vector<Reading> readings;
        const llvm::Instruction* tail = block.getTerminatingMustTailCall();
        for (llvm::Instruction& instruction : block) {
            if (&instruction == tail)
                break;
            for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
                auto* value = llvm::dyn_cast_or_null<llvm::Instruction>(record.getValue());
                if (record.isDbgValue() && value && value->getParent() == &block && value->comesBefore(&instruction) &&
                    record.getExpression()->getNumElements() == 0)
                    note(readings, *value, {record.getVariable()->getName().str(), record.getVariable()->getType()},
                         Role::Computed);
            }
            if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
                if (const auto place = m_names.placeAt(store->getPointerOperand()))
                    note(readings, *store->getValueOperand(), *place, Role::Computed);
            } else if (auto* call = dyn_cast<llvm::CallInst>(&instruction)) {
                if (const llvm::Function* callee = call->getCalledFunction(); callee && !callee->isIntrinsic())
                    note(readings, *call,
                         {bareName(demangle(callee->getName()).qualified) + "()", resultTypeOf(*callee)},
                         Role::Computed);
            } else if (!m_function.getSubprogram() && !instruction.isTerminator() &&
                       !llvm::isa<llvm::AllocaInst>(instruction)) {
                // With no source names, a value goes by its place among those of its block.
                note(readings, instruction, {instruction.getOpcodeName() + std::to_string(readings.size())},
                     Role::Computed);
            }
        }
        return readings;
    }

    void record(llvm::IRBuilderBase& builder, std::optional<std::uint32_t> block, const std::vector<Reading>& readings)
    {
        facts::ValuePoint point{*m_ledger.index.idOf(&m_function), block};
        for (auto at = builder.GetInsertPoint()->getReverseIterator();
             at != builder.GetInsertBlock()->rend() && point.location.line == 0; ++at)
            point.location = m_ledger.index.locationOf(at->getDebugLoc());
        for (const Reading& reading : readings) {
            builder.CreateStore(bitsOf(builder, reading),
                                builder.CreateConstGEP1_64(builder.getInt64Ty(), m_buffer, point.values.size()));
            point.values.push_back(
                {reading.name, static_cast<std::uint8_t>(reading.type), static_cast<std::uint8_t>(reading.role)});
        }
        const facts::PointId id = m_ledger.probes().points.add(std::move(point));
        callRuntime(builder, "__arcscope_trace",
                    {&m_ledger.description(), builder.getInt32(indexOf(id)), m_depth, m_buffer,
                     builder.getInt32(readings.size())});
    }

    Ledger& m_ledger;
    llvm::Function& m_function;
    ValueNames m_names;
    llvm::Value* m_buffer = nullptr;
    llvm::Value* m_depth = nullptr;
};

} // namespace

void traceValues(Ledger& ledger, llvm::Function& function, TraceAt at)
{
    // These have no frame of their own.
    if (!function.hasFnAttribute(llvm::Attribute::AlwaysInline) && !function.isDeclarationForLinker())
        Tracer(ledger, function).run(at);
}

} // namespace arcscope::instrument
