arcscope_test(binary SOURCES BinaryTest.cpp PRIVATE binary)
