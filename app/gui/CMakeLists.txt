add_subdirectory(canvas)

arcscope_library(gui SOURCES Gui.cpp PUBLIC graph)
