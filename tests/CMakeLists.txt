# `cmake --build build --target tests` builds every suite, and the programs that they run.
add_custom_target(tests)

# Test code builds faster unoptimised, and the product that it calls stays optimised.
add_compile_options(-O0)

# arcscope_test(NAME SOURCES file... [PRIVATE target...]) makes the suite build/tests/NAME_test.
function(arcscope_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PRIVATE")
    arcscope_program(${name}_test ${PROJECT_BINARY_DIR}/tests SOURCES ${arg_SOURCES} PRIVATE ${arg_PRIVATE} test_support)
    add_dependencies(tests ${name}_test)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS LIST_DIRECTORIES false */CMakeLists.txt)
list(REMOVE_ITEM folders ${CMAKE_CURRENT_LIST_FILE})
list(FILTER folders EXCLUDE REGEX /data/)
foreach(folder IN LISTS folders)
    cmake_path(GET folder PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
