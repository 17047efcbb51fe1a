arcscope_library(names
    SOURCES Itanium.cpp Rust.cpp ShortName.cpp Symbols.cpp
    PRIVATE support llvm_headers LLVMDemangle)
