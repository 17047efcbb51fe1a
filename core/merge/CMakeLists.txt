arcscope_library(merge
    SOURCES
        Context.cpp Formats.cpp InclusiveTime.cpp Merge.cpp Place.cpp Routes.cpp RoutineNodes.cpp Sum.cpp
        gmon/Callers.cpp gmon/Fit.cpp gmon/Gaps.cpp gmon/Inlining.cpp gmon/ProfiledCode.cpp gmon/ReadGmon.cpp
    PUBLIC graph link support
    PRIVATE binary names profile)

# Each format lists its own sources and libraries.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH part)
    add_subdirectory(${part})
endforeach()
