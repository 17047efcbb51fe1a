arcscope_library(merge
    SOURCES
        Charts.cpp Context.cpp Formats.cpp Merge.cpp Place.cpp Remainders.cpp Routes.cpp
        RoutineNodes.cpp Sum.cpp
        arcs/ReadArcs.cpp arcs/Tallies.cpp arcs/Values.cpp
        callgrind/Names.cpp callgrind/ReadCallgrind.cpp
        gmon/Callers.cpp gmon/Fit.cpp gmon/Gaps.cpp gmon/Inlining.cpp gmon/ProfiledCode.cpp gmon/ReadGmon.cpp
        gmon/ReturnWindows.cpp
        llvm/Bodies.cpp llvm/BodyFlow.cpp llvm/Derivation.cpp llvm/Escapes.cpp llvm/ReadLegacy.cpp llvm/ReadLlvm.cpp
        llvm/Records.cpp llvm/Results.cpp llvm/Sites.cpp
    PUBLIC graph link support
    PRIVATE binary counters names profile)
