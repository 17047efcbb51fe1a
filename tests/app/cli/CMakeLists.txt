arcscope_test(cli SOURCES CommandLineTest.cpp InstallTest.cpp ScriptingTest.cpp PRIVATE Qt6::Core)
add_dependencies(cli_test arcscope example)
