arcscope_library(merge
    SOURCES
        Charts.cpp Context.cpp Formats.cpp InclusiveTime.cpp Merge.cpp Place.cpp Routes.cpp RoutineNodes.cpp Sum.cpp
        arcs/ReadArcs.cpp arcs/Tallies.cpp arcs/Values.cpp
        gmon/Callers.cpp gmon/Fit.cpp gmon/Gaps.cpp gmon/Inlining.cpp gmon/ProfiledCode.cpp gmon/ReadGmon.cpp
    PUBLIC graph link support
    PRIVATE binary names profile)
