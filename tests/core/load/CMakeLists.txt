arcscope_test(load SOURCES LoadTest.cpp PRIVATE load names llvm_headers)
