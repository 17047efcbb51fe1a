arcscope_library(machine
    SOURCES Classes.cpp Extend.cpp Facts.cpp Firmware.cpp Stack.cpp
    PUBLIC merge
    PRIVATE binary names)
