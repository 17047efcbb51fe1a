arcscope_test(layout SOURCES LayoutTest.cpp PRIVATE layout)
