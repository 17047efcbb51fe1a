arcscope_library(paint SOURCES Theme.cpp PUBLIC graph layout select PRIVATE names Qt6::Gui)
