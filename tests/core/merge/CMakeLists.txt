if(NOT TARGET link)
    return()
endif()
arcscope_test(merge SOURCES PlaceTest.cpp PRIVATE merge names)
