arcscope_test(export SOURCES ExportTest.cpp PRIVATE export Qt6::Core)
