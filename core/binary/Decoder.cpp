#include "core/binary/Decoder.h"

#include "core/binary/Nios2Decoder.h"
#include "core/binary/Nios2Instruction.h"

#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Endian.h>

#include <mutex>

namespace arcscope {
namespace {

class LlvmDecoder final : public Decoder {
public:
    LlvmDecoder(const Executable& executable, const llvm::Target& target, const llvm::Triple& triple)
        : m_executable(executable), m_registers(target.createMCRegInfo(triple)),
          m_assembly(target.createMCAsmInfo(*m_registers, triple, m_options)),
          m_processor(target.createMCSubtargetInfo(triple, "", triple.isAArch64() ? "+all" : "")),
          m_instructions(target.createMCInstrInfo()),
          m_context(triple, m_assembly.get(), m_registers.get(), m_processor.get()),
          m_disassembler(target.createMCDisassembler(*m_processor, m_context)),
          m_analysis(target.createMCInstrAnalysis(m_instructions.get()))
    {
        if (triple.getArch() == llvm::Triple::x86)
            m_offsetTable = executable.addressOf("_GLOBAL_OFFSET_TABLE_");
        for (const Section& section : executable.sections()) {
            if (section.name.starts_with(".plt"))
                readStubs(section);
        }
    }

    std::vector<Branch> branchesOf(const Routine& routine, std::uint64_t length) const override
    {
        const auto code = llvm::arrayRefFromStringRef(m_executable.bytesOf(routine.code));
        std::vector<Branch> branches;
        std::uint64_t size = 0;
        for (std::uint64_t offset = 0; offset < std::min<std::uint64_t>(code.size(), length);
             offset += std::max<std::uint64_t>(size, 1)) {
            const Address at = routine.code.start + offset;
            llvm::MCInst instruction;
            if (m_disassembler->getInstruction(instruction, size, code.drop_front(offset), at, llvm::nulls()) ==
                    llvm::MCDisassembler::Fail ||
                !(m_analysis->isCall(instruction) || m_analysis->isBranch(instruction)))
                continue;
            const Branch branch = describe(instruction, {at, at + size});
            if (branch.call || !branch.target || !routine.code.contains(*branch.target))
                branches.push_back(branch);
        }
        return branches;
    }

private:
    void readStubs(const Section& section)
    {
        for (auto [jump, slot] :
             m_analysis->findPltEntries(section.start, llvm::arrayRefFromStringRef(section.bytes), *m_processor)) {
            // LLVM sets bit 32 of a slot that is relative to the offset table.
            if (m_offsetTable && (slot >> 32) != 0)
                slot = static_cast<std::uint32_t>(*m_offsetTable + slot);
            // A landing pad may come before the jump.
            m_stubs.emplace(jump & ~Address{7}, m_executable.importAt(slot));
        }
    }

    Branch describe(const llvm::MCInst& instruction, AddressRange place) const
    {
        Branch branch{place, m_analysis->isCall(instruction)};
        const std::uint64_t size = place.end - place.start;
        if (Address target = 0; m_analysis->evaluateBranch(instruction, place.start, size, target)) {
            if (const auto stub = m_stubs.find(target); stub != m_stubs.end() && !stub->second.empty())
                branch.import = stub->second;
            else
                branch.target = target;
        } else if (const auto slot =
                       m_analysis->evaluateMemoryOperandAddress(instruction, m_processor.get(), place.start, size)) {
            branch.import = m_executable.importAt(*slot);
        } else if (const std::string_view bytes = m_executable.bytesOf(place);
                   m_offsetTable && bytes.size() == 6 && bytes.starts_with("\xFF\x93")) {
            // `call *offset(%ebx)`: position-independent 32-bit code keeps the offset table in that register.
            const std::uint32_t offset = llvm::support::endian::read32le(bytes.substr(2).data());
            branch.import = m_executable.importAt(static_cast<std::uint32_t>(*m_offsetTable + offset));
        }
        return branch;
    }

    const Executable& m_executable;
    llvm::MCTargetOptions m_options;
    std::unique_ptr<llvm::MCRegisterInfo> m_registers;
    std::unique_ptr<llvm::MCAsmInfo> m_assembly;
    std::unique_ptr<llvm::MCSubtargetInfo> m_processor;
    std::unique_ptr<llvm::MCInstrInfo> m_instructions;
    llvm::MCContext m_context;
    std::unique_ptr<llvm::MCDisassembler> m_disassembler;
    std::unique_ptr<llvm::MCInstrAnalysis> m_analysis;
    std::optional<Address> m_offsetTable;
    HashMap<Address, std::string_view> m_stubs;
};

} // namespace

std::unique_ptr<Decoder> decoderFor(const Executable& executable)
{
    if (executable.machine() == nios2::elfMachine)
        return nios2::makeDecoder(executable);
    static std::once_flag registered;
    std::call_once(registered, [] {
        LLVMInitializeX86TargetInfo();
        LLVMInitializeX86TargetMC();
        LLVMInitializeX86Disassembler();
        LLVMInitializeAArch64TargetInfo();
        LLVMInitializeAArch64TargetMC();
        LLVMInitializeAArch64Disassembler();
    });
    llvm::Triple triple;
    switch (executable.machine()) {
    case llvm::ELF::EM_386: triple.setArch(llvm::Triple::x86); break;
    case llvm::ELF::EM_X86_64: triple.setArch(llvm::Triple::x86_64); break;
    case llvm::ELF::EM_AARCH64: triple.setArch(llvm::Triple::aarch64); break;
    default: return nullptr;
    }
    std::string whyNot;
    return std::make_unique<LlvmDecoder>(executable, *llvm::TargetRegistry::lookupTarget(triple, whyNot), triple);
}

} // namespace arcscope
