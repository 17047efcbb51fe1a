arcscope_library(binary
    SOURCES DebugInfo.cpp Decoder.cpp Executable.cpp Nios2Decoder.cpp Nios2Flow.cpp
    PUBLIC support
    PRIVATE llvm_headers LLVMObject LLVMX86Disassembler LLVMX86Desc LLVMAArch64Disassembler)

arcscope_program(arcscope-dwarf ${ARCSCOPE_LIB_DIR}
    SOURCES Dwarf.cpp DwarfMain.cpp
    PRIVATE allocator binary_headers support llvm_headers LLVMDebugInfoDWARF)
add_dependencies(binary arcscope-dwarf)
