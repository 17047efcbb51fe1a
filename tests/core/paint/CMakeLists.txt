arcscope_library(test_scene SOURCES Scene.cpp PUBLIC paint PRIVATE test_support)
arcscope_test(paint SOURCES PaintTest.cpp PRIVATE test_scene Qt6::Gui)
