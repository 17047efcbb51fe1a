if(NOT TARGET compile)
    add_library(compile STATIC pending/core/compile/D.cpp)
    target_include_directories(compile PUBLIC pending)
    target_link_libraries(compile PUBLIC support)
endif()

arcscope_library(load
    SOURCES Cache.cpp Compiler.cpp Gather.cpp Load.cpp Modules.cpp
    PUBLIC graph
    PRIVATE compile read link merge llvm_headers LLVMSupport)

if(TARGET machine)
    target_link_libraries(load PRIVATE machine)
endif()
