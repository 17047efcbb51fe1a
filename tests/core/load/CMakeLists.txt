arcscope_test(load SOURCES DatabaseTest.cpp LoadTest.cpp PRIVATE load names llvm_headers)
