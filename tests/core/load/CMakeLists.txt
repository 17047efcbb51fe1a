arcscope_test(load SOURCES DatabaseTest.cpp LargeTest.cpp LoadTest.cpp PRIVATE load names llvm_headers)
