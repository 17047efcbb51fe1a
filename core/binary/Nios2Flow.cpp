// An abstract interpreter. Each register and each word of the frame holds a base plus an offset, where a base is zero,
// the stack pointer or an argument on entry, or stands for a value that is not known. Where paths meet and disagree,
// the value gets a new base, so each block is run only a few times.
//
// Following paths, rather than reading from top to bottom, is needed twice over: GCC keeps the tables of `switch`
// among the code, where their words look like calls, and it builds a frame only on the paths that need one.

#include "core/binary/Nios2Flow.h"

#include "core/binary/Nios2Instruction.h"
#include "core/support/Sorted.h"

#include <boost/container/flat_map.hpp>

#include <map>
#include <set>

namespace arcscope::nios2 {
namespace {

using Index = std::uint32_t; ///< of a word within the routine

struct Value {
    enum class Base : std::uint8_t {
        Zero,
        Stack,
        Entry,  ///< register `id` on entry
        Table,  ///< some index: the offset is the address of an array
        Result, ///< of instruction `id`
        Merge,  ///< where paths meet; `id` tells them apart
    };

    Base base = Base::Zero;
    std::uint32_t id = 0;
    std::uint32_t offset = 0;

    Value plus(std::uint32_t amount) const { return {base, id, offset + amount}; }
    std::int32_t signedOffset() const { return static_cast<std::int32_t>(offset); }
    bool operator==(const Value&) const = default;
};

using Base = Value::Base;

struct State {
    std::array<Value, reg::count> registers;
    boost::container::flat_map<std::int32_t, Value> frame;
    std::int32_t exposedFrom = INT32_MAX; ///< a pointer may lead to the words of the frame from here up
    std::uint32_t depth = 0;

    void forgetExposed() { frame.erase(frame.lower_bound(exposedFrom), frame.end()); }
};

/// The linker sends a call that is out of reach to `movhi at; addi at, at; jmp at`.
Address pastStub(const Executable& executable, Address target)
{
    constexpr std::uint32_t immediateBits = 0xFFFF << 6;
    const auto at = [&](Address word) { return Instruction{executable.wordAt(target + word * wordSize).value_or(0)}; };
    const bool isStub = (at(0).word & ~immediateBits) == 0x00400034 && (at(1).word & ~immediateBits) == 0x08400004 &&
                        at(2).word == 0x0800683A;
    if (!isStub || executable.routineStartingAt(target))
        return target;
    return static_cast<std::uint32_t>((at(0).immediate() << 16) + at(1).displacement());
}

class Interpreter {
public:
    Interpreter(const Executable& executable, const Routine& routine) : m_executable(executable), m_routine(routine)
    {
        for (Address at = routine.code.start; at + wordSize <= routine.code.end; at += wordSize)
            m_code.push_back({executable.wordAt(at).value_or(0)});
        m_words.resize(m_code.size());
        for (Index at = 0; at < m_code.size(); ++at) {
            const Instruction instruction = m_code[at];
            const bool jumps = instruction.isRelativeBranch() || instruction.op() == Op::Jmpi;
            if (const auto target = indexAt(jumps ? instruction.target(addressOf(at)) : instruction.word))
                m_words[*target].joins = true;
        }
    }

    RoutineFlow run() &&
    {
        if (m_code.empty())
            return {};
        State entry;
        for (unsigned number = 1; number < reg::count; ++number)
            entry.registers[number] = {Base::Entry, number};
        entry.registers[reg::sp] = {Base::Stack};
        m_deepest = entry;
        arrive(0, entry);
        settle();
        // Only the unwinder leads to a handler of exceptions. After a mere label, though, data may follow the code.
        for (Index at = 0; at < m_code.size() && !m_routine.label; ++at) {
            if (m_words[at].reached || m_code[at].word == 0 || m_code[at].isNop() || indexAt(m_code[at].word))
                continue;
            m_doubtful.emplace_back(at, landingAt(at));
            settle();
        }
        for (const auto& [at, transfer] : m_transfers)
            m_flow.transfers.push_back(transfer);
        sortUnique(m_flow.constants);
        return std::move(m_flow);
    }

private:
    struct Word {
        bool joins = false;
        bool reached = false;
        std::optional<Value> loadedFrom;
    };

    std::uint32_t addressOf(Index at) const { return m_routine.code.start + at * wordSize; }

    std::optional<Index> indexAt(Address address) const
    {
        const Address offset = address - m_routine.code.start;
        return offset / wordSize < m_code.size() && offset % wordSize == 0 ? std::optional<Index>(offset / wordSize)
                                                                           : std::nullopt;
    }

    static Value merged(Index at, unsigned number) { return {Base::Merge, at * reg::count + number}; }

    State landingAt(Index at) const
    {
        State state{.registers = m_deepest.registers, .depth = m_deepest.depth};
        for (unsigned number = 1; number < reg::count; ++number) {
            if (number != reg::sp && number != reg::fp)
                state.registers[number] = merged(at, number);
        }
        return state;
    }

    void settle()
    {
        while (!m_pending.empty() || !m_doubtful.empty()) {
            if (!m_pending.empty()) {
                runFrom(m_pending.extract(m_pending.begin()).value());
                continue;
            }
            const auto [at, state] = std::move(m_doubtful.back());
            m_doubtful.pop_back();
            // A call that never returns may be followed by a block with another frame.
            if (const auto known = m_states.find(at); known == m_states.end() || known->second.depth == state.depth)
                arrive(at, state);
        }
    }

    void arrive(Index at, const State& state)
    {
        const auto [entry, isNew] = m_states.try_emplace(at, state);
        State& known = entry->second;
        bool changed = isNew || state.exposedFrom < known.exposedFrom;
        known.exposedFrom = std::min(known.exposedFrom, state.exposedFrom);
        m_flow.dynamicFrame |= known.depth != state.depth;
        for (unsigned number = 1; number < reg::count; ++number) {
            Value& value = known.registers[number];
            if (value != state.registers[number] && value != merged(at, number)) {
                value = merged(at, number);
                changed = true;
            }
        }
        for (auto word = known.frame.begin(); word != known.frame.end();) {
            const auto other = state.frame.find(word->first);
            const bool agree = other != state.frame.end() && other->second == word->second;
            word = agree ? std::next(word) : known.frame.erase(word);
            changed |= !agree;
        }
        if (changed)
            m_pending.insert(at);
    }

    void runFrom(Index at)
    {
        State state = m_states.at(at);
        for (;; ++at) {
            m_words[at].reached = true;
            const Op op = m_code[at].op();
            const bool calls = op == Op::Call || op == Op::Callr;
            if (!step(at, state))
                return;
            if (at + 1 == m_code.size()) {
                // Assembly code runs on from one label into the next.
                if (m_routine.label && !calls)
                    record(at, state, false, {Base::Zero, 0, addressOf(at + 1)});
                return;
            }
            if (m_words[at + 1].joins) {
                if (calls)
                    m_doubtful.emplace_back(at + 1, std::move(state));
                else
                    arrive(at + 1, state);
                return;
            }
        }
    }

    /// Returns whether the next instruction may follow.
    bool step(Index at, State& state)
    {
        const Instruction instruction = m_code[at];
        const Value named{Base::Zero, 0, instruction.target(addressOf(at))};
        switch (instruction.op()) {
        case Op::Ret:
        case Op::Eret:
        case Op::Bret: return false;
        case Op::Call: call(at, state, named); return true;
        case Op::Callr: call(at, state, state.registers[instruction.a()]); return true;
        case Op::Jmpi:
        case Op::Br: jump(at, state, named); return false;
        case Op::Jmp:
            if (instruction.a() != reg::ra && !takeSwitch(at, state))
                jump(at, state, state.registers[instruction.a()]);
            return false;
        default: break;
        }
        if (instruction.isRelativeBranch())
            jump(at, state, named);
        else if (instruction.isStore())
            store(instruction, state);
        else if (instruction.destination() != reg::zero)
            assign(at, state);
        return true;
    }

    void call(Index at, State& state, Value target)
    {
        // The linker leaves a word of zeros for the call of a weak function that is absent, which is never made.
        if (m_code[at].word != 0 && target != Value{})
            record(at, state, true, target);
        if (state.depth >= m_deepest.depth)
            m_deepest = {.registers = state.registers, .depth = state.depth};
        // The hook of -pg comes before the prologue, and keeps the arguments.
        if (at == 1 && m_code.front().word == saveReturnAddress)
            return;
        for (unsigned number = 1; number < reg::firstSaved; ++number)
            state.registers[number] = {Base::Result, at, number << 24};
        state.forgetExposed();
    }

    void jump(Index at, const State& state, Value target)
    {
        const std::optional<Index> within = target.base == Base::Zero ? indexAt(target.offset) : std::nullopt;
        // A `jmpi` to the first instruction is a tail call of the routine to itself.
        if (within && (*within > 0 || m_code[at].op() != Op::Jmpi))
            arrive(*within, state);
        // With the frame still standing, a computed jump is a `goto`.
        else if (target.base == Base::Zero || state.depth == 0 || m_routine.label)
            record(at, state, false, target);
    }

    bool takeSwitch(Index at, const State& state)
    {
        const std::optional<Value> source = sourceOf(state.registers[m_code[at].a()]);
        Address entry = source && source->base == Base::Table ? source->offset : addressOf(at + 1);
        std::vector<Index> cases;
        while (const std::optional<Index> target = indexAt(m_executable.wordAt(entry).value_or(1))) {
            // The table ends where the first case after it begins. A table of functions may hold the routine itself.
            if (*target == 0 || std::ranges::find(cases, indexAt(entry)) != cases.end())
                break;
            cases.push_back(*target);
            entry += wordSize;
        }
        sortUnique(cases);
        for (const Index target : cases) {
            m_words[target].joins = true;
            arrive(target, state);
        }
        return !cases.empty();
    }

    void store(Instruction instruction, State& state)
    {
        const Value address = state.registers[instruction.a()].plus(instruction.displacement());
        const Value value = state.registers[instruction.b()];
        const bool whole = instruction.op() == Op::Stw;
        if (value.base == Base::Stack)
            state.exposedFrom = std::min(state.exposedFrom, value.signedOffset());
        if (whole && value.base == Base::Zero && value.offset != 0)
            m_flow.constants.push_back({value.offset, instruction.displacement()});
        if (address.base != Base::Stack)
            state.forgetExposed();
        else if (whole)
            state.frame[address.signedOffset()] = value;
        else
            state.frame.erase(address.signedOffset() & ~3);
    }

    void assign(Index at, State& state)
    {
        const Instruction instruction = m_code[at];
        const unsigned destination = instruction.destination();
        const Value value = compute(at, state);
        if (destination == reg::sp) {
            // Start-up code gives the stack pointer a constant.
            m_flow.dynamicFrame |=
                state.registers[reg::sp].base == Base::Stack && value.base != Base::Stack && value.base != Base::Zero;
            if (value.base == Base::Stack)
                state.depth =
                    static_cast<std::uint32_t>(std::max<std::int64_t>(-std::int64_t{value.signedOffset()}, 0));
            m_flow.frameSize = std::max(m_flow.frameSize, state.depth);
        } else if (value.base == Base::Stack && destination != reg::fp) {
            state.exposedFrom = std::min(state.exposedFrom, value.signedOffset());
        }
        state.registers[destination] = value;
    }

    Value compute(Index at, State& state)
    {
        const Instruction instruction = m_code[at];
        const Value left = state.registers[instruction.a()];
        const Value right = state.registers[instruction.b()];
        const Value unknown{Base::Result, at};
        const auto completed = [&](Value value) {
            if (value.base == Base::Zero && instruction.a() != reg::zero)
                m_flow.constants.push_back({value.offset});
            return value;
        };
        switch (instruction.op()) {
        case Op::Addi: return completed(left.plus(instruction.displacement()));
        case Op::Ori:
            return left.base == Base::Zero ? completed({Base::Zero, 0, left.offset | instruction.immediate()})
                                           : unknown;
        case Op::Orhi:
            return left.base == Base::Zero ? Value{Base::Zero, 0, left.offset | instruction.immediate() << 16}
                                           : unknown;
        case Op::Sub: return right.base == Base::Zero ? left.plus(-right.offset) : unknown;
        case Op::Add: {
            if (left.base == Base::Zero || right.base == Base::Zero) {
                const auto [constant, other] =
                    left.base == Base::Zero ? std::pair(left, right) : std::pair(right, left);
                const bool moves = instruction.a() == reg::zero || instruction.b() == reg::zero;
                const bool indexes = !moves && other.base != Base::Zero && other.base != Base::Stack;
                return indexes ? Value{Base::Table, at, constant.offset} : other.plus(constant.offset);
            }
            if (left.base == Base::Stack || right.base == Base::Stack)
                state.exposedFrom = INT32_MIN;
            return unknown;
        }
        case Op::Ldw: {
            const Value address = left.plus(instruction.displacement());
            m_words[at].loadedFrom = address;
            return address.base == Base::Stack ? state.frame.try_emplace(address.signedOffset(), unknown).first->second
                                               : unknown;
        }
        default: return unknown;
        }
    }

    /// The address that a value was loaded from.
    std::optional<Value> sourceOf(Value value) const
    {
        return value.base == Base::Result && value.offset == 0 ? m_words[value.id].loadedFrom : std::nullopt;
    }

    Origin originOf(Value value, const State& state) const
    {
        using Kind = Origin::Kind;
        if (value.base == Base::Zero)
            return {Kind::Constant, value.offset};
        if (value.base == Base::Entry && value.offset == 0 && value.id - reg::firstArgument < 4)
            return {Kind::Argument, value.id - reg::firstArgument};
        const std::optional<Value> source = sourceOf(value);
        if (value.base == Base::Merge || (source && source->base == Base::Stack))
            return {Kind::Merged};
        if (!source || source->base == Base::Zero || source->base == Base::Table)
            return {};
        // The object comes second where the result is returned in memory.
        const std::optional<Value> object = sourceOf({source->base, source->id});
        const bool isGiven =
            object == state.registers[reg::firstArgument] || object == state.registers[reg::firstArgument + 1];
        return {isGiven ? Kind::Method : Kind::Field, source->offset};
    }

    void record(Index at, const State& state, bool calls, Value target)
    {
        Transfer transfer{{{addressOf(at), Address{addressOf(at)} + wordSize}, calls}, state.depth};
        if (target.base == Base::Zero)
            transfer.branch.target = pastStub(m_executable, target.offset);
        else
            transfer.pointer = originOf(target, state);
        for (unsigned index = 0; index < transfer.arguments.size(); ++index)
            transfer.arguments[index] = originOf(state.registers[reg::firstArgument + index], state);
        // A conditional branch at the end of a label's code leaves it in two ways.
        m_transfers[{at, target.offset == addressOf(at + 1) && target.base == Base::Zero && !calls}] = transfer;
    }

    static constexpr std::uint32_t saveReturnAddress = 0xF811883A; ///< mov r8, ra

    const Executable& m_executable;
    const Routine& m_routine;
    std::vector<Instruction> m_code;
    std::vector<Word> m_words;
    std::map<Index, State> m_states; ///< on entry to each block
    std::set<Index> m_pending;
    std::vector<std::pair<Index, State>> m_doubtful; ///< arrivals that may not happen, which wait for the sure ones
    State m_deepest;                                 ///< at a call
    std::map<std::pair<Index, bool>, Transfer> m_transfers;
    RoutineFlow m_flow;
};

} // namespace

RoutineFlow flowOf(const Executable& executable, const Routine& routine)
{
    return Interpreter(executable, routine).run();
}

} // namespace arcscope::nios2
