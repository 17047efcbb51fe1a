arcscope_library(flow SOURCES Flow.cpp PUBLIC support)
# The pass plugin links it too.
set_target_properties(flow PROPERTIES POSITION_INDEPENDENT_CODE ON)
