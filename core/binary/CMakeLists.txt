arcscope_library(binary
    SOURCES DebugInfo.cpp Decoder.cpp Executable.cpp Nios2Decoder.cpp Nios2Flow.cpp
    PUBLIC support
    PRIVATE llvm_headers LLVMDebugInfoDWARF LLVMObject LLVMX86Disassembler LLVMX86Desc LLVMAArch64Disassembler)
