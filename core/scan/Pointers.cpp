#include "core/scan/Pointers.h"

#include "core/scan/Accesses.h"
#include "core/scan/Tables.h"
#include "core/scan/VirtualCall.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace arcscope::scanning {

using namespace facts;
using llvm::dyn_cast;
using llvm::isa;
using llvm::Value;
using Kind = Endpoint::Kind;

namespace {

/// A constant table that no source variable describes, such as one made from a switch.
const llvm::Constant* anonymousTableAt(const Value* address)
{
    const auto* table = dyn_cast<llvm::GlobalVariable>(address->stripInBoundsOffsets());
    const bool anonymous = table && table->isConstant() && table->hasDefinitiveInitializer() &&
                           !table->hasMetadata(llvm::LLVMContext::MD_dbg);
    return anonymous ? table->getInitializer() : nullptr;
}

/// A call through a pointer to a member first adds that pointer's adjustment to the object.
const Value* unadjusted(const Value* object)
{
    const auto* step = dyn_cast<llvm::GEPOperator>(withoutCasts(object));
    const bool adjusted = step && step->getSourceElementType()->isIntegerTy(8) && !step->hasAllConstantIndices();
    return adjusted ? step->getPointerOperand() : object;
}

} // namespace

Pointers::Pointers(const llvm::Function& function, Tables& tables)
    : m_function(function), m_tables(tables), m_id(*tables.functionOf(&function)), m_locals(function)
{
    for (const llvm::Argument& argument : function.args()) {
        const llvm::DILocalVariable* variable = m_locals.holding(&argument);
        if (const auto* spill = argument.hasOneUse() ? dyn_cast<llvm::StoreInst>(argument.user_back()) : nullptr)
            variable = variable ? variable : m_locals.at(spill->getPointerOperand());
        if (natureOf(variable) == Nature::Function) {
            const TypeKey type = tables.types().typeOf(variable->getType()).key;
            tables.facts().functions[m_id].parameters.push_back({argument.getArgNo(), variable->getName().str(), type});
        }
    }
}

Pointers::Nature Pointers::natureOf(const llvm::DILocalVariable* variable)
{
    const Type type = variable ? m_tables.types().typeOf(variable->getType()) : Type{};
    if (type.isFunctionPointer())
        return Nature::Function;
    return type.kind == Type::Kind::Unknown || type.pointers == 0 ? Nature::Opaque : Nature::Data;
}

Pointers::Nature Pointers::natureAt(const Access& access)
{
    const Cells cells = m_tables.types().cellsAt(m_tables.types().follow(access, m_tables.facts()));
    if (cells.holdFunction())
        return Nature::Function;
    if (cells.pending)
        return Nature::Pending;
    const bool data = cells.found.size() == 1 && cells.found[0].type.kind == Type::Kind::Record;
    return data ? Nature::Data : Nature::Opaque;
}

void Pointers::addLoaded(Origins& origins, const Value* address)
{
    if (const llvm::Constant* table = anonymousTableAt(address)) {
        m_tables.forEachFunctionIn(
            *table, [&](FunctionId id, std::int64_t) { origins.push_back({Nature::Function, {Kind::Function, id}}); });
        return;
    }
    for (Access& access : accessesOf(address, m_locals, m_tables))
        origins.push_back({natureAt(access), {.kind = Kind::Memory, .access = std::move(access)}});
}

Pointers::Origin Pointers::originOfLeaf(const Value* value, bool wanted)
{
    if (const auto function = m_tables.functionOf(value))
        return {Nature::Function, {Kind::Function, function}};
    if (isa<llvm::AllocaInst, llvm::GEPOperator, llvm::GlobalVariable>(value) && !wanted)
        return {Nature::Data};
    if (const auto* argument = dyn_cast<llvm::Argument>(value)) {
        const bool typed = llvm::is_contained(
            llvm::map_range(m_tables.facts().functions[m_id].parameters, std::mem_fn(&Parameter::index)),
            argument->getArgNo());
        const Nature untyped = m_function.getSubprogram() ? natureOf(m_locals.holding(value)) : Nature::Pending;
        return {typed ? Nature::Function : untyped, {Kind::Parameter, m_id, argument->getArgNo()}};
    }
    const auto* call = dyn_cast<llvm::CallBase>(value);
    if (const auto callee = call ? m_tables.functionOf(withoutCasts(call->getCalledOperand())) : std::nullopt)
        return {call->returnDoesNotAlias() ? Nature::Data : Nature::Pending, {Kind::Result, callee}};
    return {};
}

Pointers::Origins Pointers::originsOf(const Value* start, bool wanted, const llvm::CallBase* call)
{
    Origins origins;
    llvm::SmallVector<const Value*> stack{start};
    llvm::SmallPtrSet<const Value*, 8> seen;
    while (!stack.empty()) {
        const Value* value = withoutCasts(stack.pop_back_val());
        if (isa<llvm::ConstantData>(value) || !seen.insert(value).second)
            continue;
        const unsigned opcode = llvm::Operator::getOpcode(value);
        if (const auto entry = call && m_tables.mangled() ? asVtableEntry(value, *call) : std::nullopt) {
            const std::string tested = entry->testedType ? m_tables.nameOfTypeId(entry->testedType) : "";
            for (Access& access :
                 accessesOf(entry->index ? entry->object : unadjusted(entry->object), m_locals, m_tables))
                origins.push_back({Nature::Function, {Kind::Vtable, {}, entry->index, std::move(access), tested}});
        } else if (const auto* load = dyn_cast<llvm::LoadInst>(value)) {
            const Value* address = withoutCasts(load->getPointerOperand());
            const llvm::DILocalVariable* variable = m_locals.at(address);
            const Nature declared = natureOf(variable);
            if (declared == Nature::Data && !wanted)
                origins.push_back({Nature::Data});
            else if (const auto* stored = m_locals.storesTo(address))
                llvm::append_range(stack, *stored);
            else
                addLoaded(origins, address);
        } else if (opcode == llvm::Instruction::PHI || opcode == llvm::Instruction::Select ||
                   opcode == llvm::Instruction::IntToPtr || opcode == llvm::Instruction::PtrToInt) {
            const auto operands = llvm::cast<llvm::User>(value)->operands();
            llvm::append_range(stack, llvm::drop_begin(operands, opcode == llvm::Instruction::Select ? 1 : 0));
        } else {
            origins.push_back(originOfLeaf(value, wanted));
        }
    }
    return origins;
}

std::vector<Endpoint> Pointers::sourcesOfCallee(const llvm::CallBase& call)
{
    std::vector<Endpoint> sources;
    std::vector<Endpoint> members;
    for (Origin& origin : originsOf(call.getCalledOperand(), true, &call)) {
        if (origin.endpoint.kind == Kind::Vtable && !origin.endpoint.index)
            members.push_back({.kind = Kind::MemberPointer, .access = origin.endpoint.access});
        sources.push_back(std::move(origin.endpoint));
    }
    if (sources.empty())
        sources.emplace_back();
    return members.empty() ? sources : members;
}

/// Notes a pointer to function pointers: whoever gets it may write them, or call them.
void Pointers::expose(const Value* value, const Endpoint& to, bool wholeObjects)
{
    const auto* field = dyn_cast<llvm::GEPOperator>(withoutCasts(value));
    const bool mayBeCell =
        field && (field->getResultElementType()->isPointerTy() || field->getResultElementType()->isIntegerTy(8));
    if (!m_function.getSubprogram() || (!mayBeCell && !wholeObjects) || isa<llvm::ConstantData, llvm::Function>(value))
        return;
    for (Access& access : accessesOf(value, m_locals, m_tables)) {
        const Place place = m_tables.types().follow(access, m_tables.facts());
        if ((mayBeCell && natureAt(access) >= Nature::Pending) ||
            (wholeObjects && (m_tables.types().cellsAt(place).holdFunction() || (place.pending && access.variable) ||
                              !m_tables.types().functionFieldsAt(place).empty())))
            m_tables.facts().flows.push_back({{.kind = Kind::Address, .access = std::move(access)}, to});
    }
}

/// With no types, the functions in an object are those that it starts with and those stored straight into it.
void Pointers::passContents(const Value* object, const Endpoint& to)
{
    const auto passAllIn = [&](const Value* value) {
        if (const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value))
            m_tables.forEachFunctionIn(*constant, [&](FunctionId id, std::int64_t) {
                m_tables.facts().flows.push_back({{Kind::Function, id}, to});
            });
    };
    object = object->stripInBoundsOffsets();
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(object); global && global->hasInitializer())
        passAllIn(global->getInitializer());
    llvm::SmallVector<const Value*> addresses(isa<llvm::AllocaInst>(object) ? 1 : 0, object);
    while (!addresses.empty()) {
        const Value* address = addresses.pop_back_val();
        for (const llvm::User* user : address->users()) {
            if (isa<llvm::GetElementPtrInst, llvm::BitCastInst>(user))
                addresses.push_back(user);
            else if (const auto* store = dyn_cast<llvm::StoreInst>(user))
                passAllIn(store->getValueOperand());
            else if (const auto* copy = dyn_cast<llvm::MemTransferInst>(user))
                passAllIn(anonymousTableAt(copy->getRawSource()));
        }
    }
}

std::uint32_t Pointers::pass(const llvm::CallBase& call, std::optional<FunctionId> callee)
{
    // What may be outside code could call any function that it is given. A C++ function is seldom given one unseen.
    const Function* target = callee ? &m_tables.facts().functions[*callee] : nullptr;
    const bool declared = target && target->linkage == Linkage::Declared;
    const bool plain = target && !target->symbol.starts_with("_Z");

    std::uint32_t opaque = 0;
    for (unsigned index = 0; index < call.arg_size(); ++index) {
        const Value* argument = call.getArgOperand(index);
        if (!argument->getType()->isPointerTy())
            continue;
        const Endpoint parameter = callee ? Endpoint{Kind::Parameter, callee, index} : Endpoint{};
        expose(argument, parameter, declared && plain);
        if (!callee)
            continue;
        if (declared && plain && !m_function.getSubprogram())
            passContents(argument, parameter);
        for (Origin& origin : originsOf(argument, false)) {
            if (origin.nature == Nature::Function || (origin.nature == Nature::Pending && plain))
                m_tables.facts().flows.push_back({std::move(origin.endpoint), parameter});
            else if (index < 32)
                opaque |= 1U << index;
        }
    }
    return opaque;
}

void Pointers::storeOrigins(const Value* address, std::int64_t offset, const Origins& origins)
{
    if (llvm::all_of(origins, [](const Origin& origin) { return origin.nature == Nature::Data; }))
        return;
    for (Access& access : accessesOf(address, m_locals, m_tables)) {
        if (offset != 0)
            access.steps.push_back({Access::Step::Kind::Offset, offset});
        const Nature destination = natureAt(access);
        for (const Origin& origin : origins) {
            if (origin.nature == Nature::Function || (destination >= Nature::Pending && origin.nature != Nature::Data))
                m_tables.facts().flows.push_back({origin.endpoint, {.kind = Kind::Memory, .access = access}});
        }
    }
}

void Pointers::storeConstant(const llvm::Constant& constant, const Value* address)
{
    m_tables.forEachFunctionIn(constant, [&](FunctionId id, std::int64_t offset) {
        storeOrigins(address, offset, {{Nature::Function, {Kind::Function, id}}});
    });
}

void Pointers::store(const Value* value, const Value* address)
{
    address = withoutCasts(address);
    if (value->getType()->isPointerTy())
        expose(value, {}, false);
    // With no types no place has a name, and every call through memory is widened anyway.
    if (!m_function.getSubprogram() || m_locals.storesTo(address))
        return;
    // Unoptimised code puts a struct that came in registers back together. That copies each field to itself.
    if (!m_tables.optimised() && isa<llvm::Argument, llvm::ExtractValueInst>(value) && isa<llvm::GEPOperator>(address))
        return;

    const auto* lanes = dyn_cast<llvm::FixedVectorType>(value->getType());
    if (const auto* constant = dyn_cast<llvm::Constant>(value))
        return storeConstant(*constant, address);
    if (!lanes)
        return storeOrigins(address, 0, originsOf(value, false));
    for (unsigned lane = 0; lane < lanes->getNumElements(); ++lane)
        storeOrigins(address, lane * m_function.getDataLayout().getPointerSize(), Origins(1));
}

void Pointers::copy(const llvm::MemTransferInst& copy)
{
    if (!m_function.getSubprogram())
        return;
    if (const llvm::Constant* table = anonymousTableAt(copy.getRawSource()))
        return storeConstant(*table, copy.getRawDest());
    // A longer copy is of whole structs, whose fields keep their names.
    const auto* length = dyn_cast<llvm::ConstantInt>(copy.getLength());
    if (length && length->equalsInt(m_function.getDataLayout().getPointerSize())) {
        Origins origins;
        addLoaded(origins, copy.getRawSource());
        storeOrigins(copy.getRawDest(), 0, origins);
    }
}

void Pointers::giveBack(const Value* value)
{
    expose(value, {}, false);
    if (!m_tables.facts().functions[m_id].result.isFunctionPointer())
        return;
    for (Origin& origin : originsOf(value, true))
        m_tables.facts().flows.push_back({std::move(origin.endpoint), {Kind::Result, m_id}});
}

} // namespace arcscope::scanning
