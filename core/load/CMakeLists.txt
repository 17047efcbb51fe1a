arcscope_library(load
    SOURCES Cache.cpp CachedLink.cpp Compiler.cpp Gather.cpp Load.cpp Modules.cpp
    PUBLIC graph
    PRIVATE compile read link machine merge stored llvm_headers LLVMSupport)
