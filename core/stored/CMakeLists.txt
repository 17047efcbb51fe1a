arcscope_library(stored
    SOURCES Field.cpp ReadGraph.cpp ReadRuns.cpp Stored.cpp
    PUBLIC graph PkgConfig::RapidJson)
