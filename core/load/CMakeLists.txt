arcscope_library(load
    SOURCES Load.cpp
    PUBLIC graph
    PRIVATE read link merge)

if(TARGET machine)
    target_link_libraries(load PRIVATE machine)
endif()
