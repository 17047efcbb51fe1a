arcscope_library(select
    SOURCES
        Classes.cpp HiddenCalls.cpp Lookup.cpp Neighbourhood.cpp Paths.cpp Reach.cpp Search.cpp Templates.cpp View.cpp
        Walk.cpp Work.cpp
    PUBLIC graph layout
    PRIVATE names)
