arcscope_library(select
    SOURCES HiddenCalls.cpp Lookup.cpp Neighbourhood.cpp Reach.cpp Search.cpp View.cpp Walk.cpp Work.cpp
    PUBLIC graph
    PRIVATE names)
