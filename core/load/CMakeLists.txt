arcscope_library(load
    SOURCES CachedLink.cpp Compiler.cpp Gather.cpp Load.cpp Modules.cpp
    PUBLIC graph
    PRIVATE cache compile read link machine merge stored llvm_headers LLVMSupport)
