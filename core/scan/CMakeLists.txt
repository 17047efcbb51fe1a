# It needs only LLVM's headers here. A program links LLVM's libraries, and a plugin finds them in its host.
arcscope_library(scan
    SOURCES Accesses.cpp Body.cpp Chart.cpp DebugTypes.cpp Globals.cpp Locals.cpp Pointers.cpp Scan.cpp Tables.cpp
        VirtualCall.cpp Vtables.cpp
    PUBLIC facts
    PRIVATE llvm_headers)
