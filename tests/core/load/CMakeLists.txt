arcscope_test(load SOURCES DatabaseTest.cpp LargeTest.cpp LoadTest.cpp PRIVATE cache load names llvm_headers)
