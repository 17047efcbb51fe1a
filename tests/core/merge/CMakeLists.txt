arcscope_test(merge SOURCES GmonRunTest.cpp PlaceTest.cpp PRIVATE load merge names)
