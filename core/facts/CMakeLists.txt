arcscope_library(facts
    SOURCES Places.cpp Storage.cpp
    PUBLIC flow support
    PRIVATE llvm_headers LLVMSupport)
