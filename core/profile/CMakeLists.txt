arcscope_library(profile
    SOURCES Arcs.cpp ByteReader.cpp Gmon.cpp
    PUBLIC support
    PRIVATE runtime_format)
