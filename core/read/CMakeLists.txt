arcscope_library(read
    SOURCES Bitcode.cpp Containers.cpp Inputs.cpp Libraries.cpp
    PUBLIC facts
    PRIVATE llvm_headers LLVMObject LLVMBinaryFormat)
set_source_files_properties(Libraries.cpp PROPERTIES
    COMPILE_DEFINITIONS ARCSCOPE_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

add_library(read_helper STATIC LazyModules.cpp)
target_link_libraries(read_helper
    PUBLIC read_headers scan llvm_headers
    PRIVATE project_options LLVMAnalysis LLVMAsmParser LLVMBitReader)

arcscope_program(arcscope-reader ${ARCSCOPE_LIB_DIR} SOURCES ReaderMain.cpp PRIVATE read_helper allocator)
add_dependencies(read arcscope-reader)
