arcscope_library(flow SOURCES Flow.cpp Function.cpp PUBLIC support)
