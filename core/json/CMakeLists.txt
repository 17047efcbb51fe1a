arcscope_library(json SOURCES Field.cpp PUBLIC support PkgConfig::RapidJson)

# RapidJSON 1.1 adds to a null pointer to find out that its stack is empty.
target_compile_options(json PUBLIC $<$<BOOL:${ARCSCOPE_PLAIN_BUILD}>:-fno-sanitize=pointer-overflow>)

# It then copies plain text 16 bytes at a time.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_definitions(json PUBLIC RAPIDJSON_SSE2)
endif()
