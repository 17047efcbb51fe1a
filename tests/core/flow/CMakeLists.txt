arcscope_test(flow SOURCES FlowTest.cpp PRIVATE flow)
