arcscope_library(facts
    SOURCES Places.cpp Storage.cpp
    PUBLIC support
    PRIVATE llvm_headers LLVMSupport)
