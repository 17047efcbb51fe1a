arcscope_library(select SOURCES View.cpp PUBLIC graph PRIVATE names)
