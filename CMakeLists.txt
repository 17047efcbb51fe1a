cmake_minimum_required(VERSION 3.25)
project(Arcscope VERSION 0.1.0 DESCRIPTION "A call-graph explorer for C and C++" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(resources/cmake/Dependencies.cmake)
include(resources/cmake/Targets.cmake)

foreach(folder runtime core instrument app resources)
    add_subdirectory(${folder})
endforeach()

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
