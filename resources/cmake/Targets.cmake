# The build tree has the shape of an installed one, so programs find their parts relative to themselves.
set(ARCSCOPE_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(ARCSCOPE_LIB_DIR ${PROJECT_BINARY_DIR}/lib/arcscope)
set(ARCSCOPE_SHARE_DIR ${PROJECT_BINARY_DIR}/share/arcscope)

set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_library(project_options INTERFACE)
target_compile_options(project_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
# libstdc++ 12 makes clang warn inside std::stable_sort.
target_compile_options(project_options INTERFACE -U__DEPRECATED)
target_compile_definitions(project_options INTERFACE QT_NO_CAST_FROM_ASCII QT_NO_FOREACH QT_NO_KEYWORDS)
target_link_options(project_options INTERFACE LINKER:--gc-sections LINKER:--as-needed)

# arcscope_headers(NAME)
#
# The headers of the current folder. They are included by their path from the project's root, but through an include
# directory that holds this folder alone. So only targets that link NAME can include them, and a dependency that is
# not declared does not compile.
function(arcscope_headers name)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
    add_library(${name} INTERFACE)
    target_include_directories(${name} INTERFACE ${root})
endfunction()

# arcscope_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...]) is the library of the current folder.
function(arcscope_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    arcscope_headers(${name}_headers)
    add_library(${name} STATIC ${arg_SOURCES})
    target_link_libraries(${name} PUBLIC ${name}_headers ${arg_PUBLIC} PRIVATE project_options ${arg_PRIVATE})
endfunction()

# arcscope_program(NAME FOLDER SOURCES file... [PRIVATE target...])
function(arcscope_program name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;PRIVATE")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
    target_link_libraries(${name} PRIVATE project_options ${arg_PRIVATE})
    if(folder STREQUAL ARCSCOPE_BIN_DIR OR folder STREQUAL ARCSCOPE_LIB_DIR)
        file(RELATIVE_PATH destination ${PROJECT_BINARY_DIR} ${folder})
        install(TARGETS ${name} DESTINATION ${destination})
    endif()
endfunction()
