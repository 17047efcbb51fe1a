arcscope_library(profile
    SOURCES ByteReader.cpp Gmon.cpp
    PUBLIC support)
