arcscope_library(canvas SOURCES Canvas.h PUBLIC paint Qt6::Widgets)
set_target_properties(canvas PROPERTIES AUTOMOC ON LINKER_LANGUAGE CXX)
