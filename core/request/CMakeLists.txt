arcscope_library(request
    SOURCES Arguments.cpp Request.cpp Saved.cpp
    PUBLIC select
    PRIVATE json load)
