arcscope_library(profile
    SOURCES Arcs.cpp ByteReader.cpp Callgrind.cpp Capture.cpp Gmon.cpp Legacy.cpp Profdata.cpp Profraw.cpp
    PUBLIC facts support
    PRIVATE runtime_format llvm_headers LLVMSupport)
