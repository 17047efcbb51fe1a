# arcscope_instrument(TARGET [EDGES] [TRACE pattern...] [TRACE_AT blocks|exits|both])
#
# Has Arcscope's drivers compile and link the target, in place of the project's compilers. What links an instrumented
# static library must be instrumented too.
function(arcscope_instrument target)
    cmake_parse_arguments(PARSE_ARGV 1 arg EDGES TRACE_AT TRACE)
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "arcscope_instrument takes EDGES, TRACE and TRACE_AT, and not ${arg_UNPARSED_ARGUMENTS}")
    endif()
    list(TRANSFORM arg_TRACE PREPEND --arcscope-trace= OUTPUT_VARIABLE options)
    if(arg_EDGES)
        list(APPEND options --arcscope-edges)
    endif()
    if(arg_TRACE_AT)
        list(APPEND options --arcscope-trace-at=${arg_TRACE_AT})
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>")

    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(c ${here}/use-driver ${here}/../../../bin/arcscope-cc)
    set(cxx ${here}/use-driver ${here}/../../../bin/arcscope-c++)
    set_target_properties(${target} PROPERTIES
        C_COMPILER_LAUNCHER "${c}" C_LINKER_LAUNCHER "${c}" CXX_COMPILER_LAUNCHER "${cxx}" CXX_LINKER_LAUNCHER "${cxx}")
endfunction()
