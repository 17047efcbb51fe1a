arcscope_library(stored
    SOURCES ReadGraph.cpp ReadRuns.cpp Stored.cpp
    PUBLIC graph json)
