# libFuzzer brings `main`, so outside the asan preset this only tells clang-tidy how to read the source.
add_library(fuzz_targets OBJECT Parsers.cpp)
target_link_libraries(fuzz_targets PUBLIC compile machine names profile read request stored llvm_headers project_options)
add_executable(fuzz)
target_link_libraries(fuzz PRIVATE fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
