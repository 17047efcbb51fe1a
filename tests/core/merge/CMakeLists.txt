arcscope_test(merge SOURCES CallgrindTest.cpp GmonRunTest.cpp LlvmRunTest.cpp PlaceTest.cpp PRIVATE load merge names)
