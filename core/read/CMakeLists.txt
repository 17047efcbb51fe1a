arcscope_library(read
    SOURCES Bitcode.cpp Inputs.cpp
    PUBLIC facts
    PRIVATE llvm_headers LLVMObject LLVMBinaryFormat)

arcscope_program(arcscope-reader ${ARCSCOPE_LIB_DIR}
    SOURCES ReaderMain.cpp
    PRIVATE scan llvm_headers LLVMAnalysis LLVMAsmParser LLVMBitReader)
add_dependencies(read arcscope-reader)
