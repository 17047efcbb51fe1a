arcscope_library(profile
    SOURCES ByteReader.cpp Gmon.cpp
    PUBLIC support)

# Each format lists its own sources and libraries.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH part)
    add_subdirectory(${part})
endforeach()
