arcscope_library(cache SOURCES Cache.cpp PUBLIC support PRIVATE llvm_headers LLVMSupport)
