arcscope_test(select SOURCES LookupTest.cpp ViewTest.cpp PRIVATE select names)
