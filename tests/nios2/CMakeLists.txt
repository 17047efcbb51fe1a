arcscope_test(nios2 SOURCES FirmwareTest.cpp PRIVATE load names profile)
