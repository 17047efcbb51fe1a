arcscope_library(graph SOURCES Blocks.cpp ControlFlow.cpp Counts.cpp Graph.cpp Trace.cpp PUBLIC support)
