arcscope_test(link SOURCES LinkTest.cpp StorageTest.cpp PRIVATE facts load names)
