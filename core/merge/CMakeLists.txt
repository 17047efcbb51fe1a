arcscope_library(merge
    SOURCES
        Context.cpp Formats.cpp InclusiveTime.cpp Merge.cpp Place.cpp Routes.cpp RoutineNodes.cpp Sum.cpp
        gmon/Callers.cpp gmon/Fit.cpp gmon/Gaps.cpp gmon/Inlining.cpp gmon/ProfiledCode.cpp gmon/ReadGmon.cpp
    PUBLIC graph support
    PRIVATE binary link names profile)
