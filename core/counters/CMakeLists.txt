arcscope_library(counters SOURCES Counters.cpp PUBLIC cache facts PRIVATE llvm_headers)

arcscope_program(arcscope-counters ${ARCSCOPE_LIB_DIR}
    SOURCES CountersMain.cpp Indexed.cpp Map.cpp
    PRIVATE counters_headers allocator read_helper LLVMInstrumentation LLVMProfileData)
add_dependencies(counters arcscope-counters)
