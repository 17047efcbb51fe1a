arcscope_headers(runtime_format)

# Executables hold the runtime. Shared libraries use the executable's if it has one, and else the shared one.
add_library(runtime_objects OBJECT
    posix/Memory.c posix/Modules.c posix/Output.c posix/Process.c posix/Profile.c posix/Signals.c posix/Targets.c
    posix/Threads.c posix/Trace.c)
target_link_libraries(runtime_objects PRIVATE runtime_format)
target_compile_definitions(runtime_objects PRIVATE _GNU_SOURCE)
target_compile_options(runtime_objects PRIVATE
    -O2 -Wall -Wextra -Wshadow -fvisibility=hidden -ftls-model=initial-exec -fno-sanitize=all)

add_library(runtime_static STATIC $<TARGET_OBJECTS:runtime_objects>)
add_library(runtime_shared SHARED $<TARGET_OBJECTS:runtime_objects>)
set_target_properties(runtime_static runtime_shared PROPERTIES OUTPUT_NAME arcscope-rt SOVERSION 1
    ARCHIVE_OUTPUT_DIRECTORY ${ARCSCOPE_LIB_DIR} LIBRARY_OUTPUT_DIRECTORY ${ARCSCOPE_LIB_DIR})
target_link_options(runtime_shared PRIVATE LINKER:-z,nodelete LINKER:-z,now -fno-sanitize=all)

install(TARGETS runtime_static runtime_shared DESTINATION lib/arcscope)

configure_file(arcscope.h ${ARCSCOPE_SHARE_DIR}/include/arcscope.h COPYONLY)

# The Nios II runtime is installed as source. This target is never built: it tells clang-tidy how to read that source.
file(GLOB nios2_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} nios2/*)
foreach(file IN LISTS nios2_files)
    configure_file(${file} ${ARCSCOPE_SHARE_DIR}/${file} COPYONLY)
endforeach()
add_library(runtime_nios2 OBJECT EXCLUDE_FROM_ALL nios2/arcscope_table.c nios2/arcscope_write.c)
target_compile_options(runtime_nios2 PRIVATE --target=arm-none-eabi -ffreestanding -Wall -Wextra)
