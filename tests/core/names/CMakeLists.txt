arcscope_test(names SOURCES NamesTest.cpp PRIVATE names)
