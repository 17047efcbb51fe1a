arcscope_library(pass
    SOURCES Combine.cpp Edges.cpp Ledger.cpp Loops.cpp Lower.cpp Mark.cpp Publish.cpp SystemCalls.cpp ValueNames.cpp
        Values.cpp
    PUBLIC scan llvm_headers
    PRIVATE graph names runtime_format)

# clang cannot load a plugin that needs a sanitizer, so a build with one borrows that of a plain build.
if(ARCSCOPE_PLAIN_BUILD)
    add_custom_target(plugin
        ${CMAKE_COMMAND} -E copy_if_different ${ARCSCOPE_PLAIN_BUILD}/lib/arcscope/arcscope-pass.so ${ARCSCOPE_LIB_DIR}/)
    install(FILES ${ARCSCOPE_LIB_DIR}/arcscope-pass.so DESTINATION lib/arcscope)
    return()
endif()

# The shared LLVM of the host comes first, so that nothing is taken from the static libraries that `core` names.
add_library(plugin MODULE Plugin.cpp)
target_link_libraries(plugin PRIVATE LLVM pass project_options)
target_link_options(plugin PRIVATE LINKER:--exclude-libs,ALL -fuse-ld=lld)
set_target_properties(plugin PROPERTIES PREFIX "" OUTPUT_NAME arcscope-pass LIBRARY_OUTPUT_DIRECTORY ${ARCSCOPE_LIB_DIR})
install(TARGETS plugin DESTINATION lib/arcscope)
