arcscope_program(bench_window ${PROJECT_BINARY_DIR}/tests SOURCES Window.cpp PRIVATE allocator gui canvas Qt6::Test Qt6::Widgets)
target_compile_options(bench_window PRIVATE -O2)
