arcscope_test(cli SOURCES CommandLineTest.cpp PRIVATE Qt6::Core)
add_dependencies(cli_test arcscope example)
