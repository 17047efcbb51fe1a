arcscope_library(link
    SOURCES Callbacks.cpp Extend.cpp Functions.cpp Hierarchy.cpp Link.cpp Linker.cpp Naming.cpp PointerFlow.cpp
        PointerSlots.cpp Programs.cpp ProgramTypes.cpp SourceFiles.cpp VirtualCalls.cpp
    PUBLIC facts graph
    PRIVATE names)
