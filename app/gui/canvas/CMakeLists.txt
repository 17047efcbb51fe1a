arcscope_library(canvas
    SOURCES Backdrop.cpp Canvas.cpp CanvasInput.cpp Overlays.cpp Transition.cpp
    PUBLIC inbox paint Qt6::Widgets)
set_target_properties(canvas PROPERTIES AUTOMOC ON)
