arcscope_library(facts
    SOURCES Parts.cpp Places.cpp Storage.cpp
    PUBLIC flow support
    PRIVATE llvm_headers LLVMSupport)
