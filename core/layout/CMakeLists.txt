arcscope_library(layout SOURCES Layout.cpp PUBLIC support)
