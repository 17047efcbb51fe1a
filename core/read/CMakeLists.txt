arcscope_library(read
    SOURCES Bitcode.cpp Containers.cpp Inputs.cpp Libraries.cpp
    PUBLIC facts
    PRIVATE llvm_headers LLVMObject LLVMBinaryFormat)
set_source_files_properties(Libraries.cpp PROPERTIES
    COMPILE_DEFINITIONS ARCSCOPE_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

arcscope_program(arcscope-reader ${ARCSCOPE_LIB_DIR}
    SOURCES ReaderMain.cpp
    PRIVATE scan llvm_headers LLVMAnalysis LLVMAsmParser LLVMBitReader)
add_dependencies(read arcscope-reader)
