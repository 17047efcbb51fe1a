arcscope_test(canvas SOURCES CanvasTest.cpp PRIVATE canvas test_scene Qt6::Test)
