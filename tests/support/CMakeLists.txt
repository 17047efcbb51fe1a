arcscope_library(test_support SOURCES Fixtures.cpp Main.cpp Workspace.cpp PUBLIC graph Catch2::Catch2 PRIVATE names)
set_source_files_properties(Workspace.cpp PROPERTIES
    COMPILE_DEFINITIONS ARCSCOPE_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_compile_options(test_support INTERFACE -Wno-c2y-extensions) # Catch2 uses __COUNTER__
