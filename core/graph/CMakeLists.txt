arcscope_library(graph SOURCES Blocks.cpp ControlFlow.cpp Counts.cpp Graph.cpp InclusiveTime.cpp Trace.cpp PUBLIC support)
