arcscope_test(instrument
    SOURCES CallsTest.cpp DriverTest.cpp EdgesTest.cpp ProcessTest.cpp StoredTest.cpp TraceTest.cpp
    PRIVATE load names report)
