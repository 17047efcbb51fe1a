arcscope_test(profile SOURCES GmonTest.cpp PRIVATE profile)
