find_library(CLANG_OPTIONS clangOptions PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

arcscope_library(compile
    SOURCES Assembly.cpp Compile.cpp Database.cpp Flags.cpp Origin.cpp StandIn.cpp Toolchain.cpp
    PUBLIC support
    PRIVATE json llvm_headers ${CLANG_OPTIONS} LLVMOption LLVMTargetParser)
