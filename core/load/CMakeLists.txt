arcscope_library(load
    SOURCES Load.cpp
    PUBLIC graph
    PRIVATE read link merge)

# libstdc++ 12 makes clang warn inside std::stable_sort.
target_compile_options(load PRIVATE -U__DEPRECATED)
