arcscope_library(graph SOURCES Blocks.cpp Counts.cpp Graph.cpp Trace.cpp PUBLIC support)
