arcscope_library(report
    SOURCES Cells.cpp Changes.cpp Cycles.cpp Dispatches.cpp Flows.cpp Hottest.cpp Idle.cpp Path.cpp Report.cpp Reports.cpp
        Stack.cpp Summary.cpp Values.cpp
    PUBLIC graph select
    PRIVATE names)
