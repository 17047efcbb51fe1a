arcscope_library(support
    SOURCES Components.cpp Files.cpp Forks.cpp Helper.cpp Installation.cpp MemoryFile.cpp Parallel.cpp Process.cpp Text.cpp
    PUBLIC fmt::fmt Boost::headers Threads::Threads
    PRIVATE llvm_headers LLVMSupport)
target_compile_definitions(support PRIVATE ARCSCOPE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

# Sanitisers bring their own.
if(ARCSCOPE_PLAIN_BUILD)
    add_library(allocator INTERFACE)
else()
    add_library(allocator OBJECT Allocator.cpp)
    target_link_libraries(allocator PRIVATE project_options PUBLIC mimalloc)
endif()
