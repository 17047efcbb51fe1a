arcscope_library(load
    SOURCES Cache.cpp Compiler.cpp Gather.cpp Load.cpp Modules.cpp
    PUBLIC graph
    PRIVATE compile read link merge stored llvm_headers LLVMSupport)

if(TARGET machine)
    target_link_libraries(load PRIVATE machine)
endif()
