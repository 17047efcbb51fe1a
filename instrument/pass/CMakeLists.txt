arcscope_library(pass
    SOURCES Combine.cpp Edges.cpp Ledger.cpp Loops.cpp Lower.cpp Mark.cpp Publish.cpp SystemCalls.cpp ValueNames.cpp
        Values.cpp
    PUBLIC scan llvm_headers
    PRIVATE graph names runtime_format)

# The shared LLVM of the host comes first, so that nothing is taken from the static libraries that `core` names.
add_library(plugin MODULE Plugin.cpp)
target_link_libraries(plugin PRIVATE LLVM pass project_options)
target_link_options(plugin PRIVATE LINKER:--exclude-libs,ALL -fuse-ld=lld)
set_target_properties(plugin PROPERTIES PREFIX "" OUTPUT_NAME arcscope-pass LIBRARY_OUTPUT_DIRECTORY ${ARCSCOPE_LIB_DIR})
