find_library(CLANG_OPTIONS clangOptions PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

arcscope_library(driver
    SOURCES Driver.cpp
    PUBLIC support
    PRIVATE llvm_headers ${CLANG_OPTIONS} LLVMOption)

set(names arcscope-cc arcscope-c++)
set(compilers clang clang++)
foreach(name compiler IN ZIP_LISTS names compilers)
    arcscope_program(${name} ${ARCSCOPE_BIN_DIR} SOURCES Main.cpp PRIVATE driver)
    target_compile_definitions(${name} PRIVATE ARCSCOPE_COMPILER="${compiler}")
    add_dependencies(${name} plugin runtime_static runtime_shared)
endforeach()
