arcscope_library(cli
    SOURCES CommandLine.cpp Console.cpp ExportCommand.cpp InstrumentCommand.cpp Interrupt.cpp OpenCommand.cpp
        ReportCommand.cpp ReportJson.cpp ReportTable.cpp RunCommand.cpp ViewArguments.cpp
    PUBLIC export gui request
    PRIVATE read report CLI11::CLI11 json llvm_headers LLVMSupport)
set_source_files_properties(CommandLine.cpp PROPERTIES COMPILE_DEFINITIONS ARCSCOPE_VERSION="${PROJECT_VERSION}")

# They differ in whether `main` refers to what needs Qt; the linker drops the libraries that nothing refers to.
arcscope_program(arcscope ${ARCSCOPE_BIN_DIR} SOURCES Main.cpp PRIVATE cli allocator)
arcscope_program(arcscope-qt ${ARCSCOPE_LIB_DIR} SOURCES MainQt.cpp PRIVATE cli allocator)
add_dependencies(arcscope arcscope-qt)
