arcscope_library(support
    SOURCES Files.cpp Installation.cpp Parallel.cpp Process.cpp Text.cpp
    PUBLIC fmt::fmt Boost::headers Threads::Threads
    PRIVATE llvm_headers LLVMSupport)
target_compile_definitions(support PRIVATE ARCSCOPE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
