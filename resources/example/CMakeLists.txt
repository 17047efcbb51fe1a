# share/arcscope/example: the sources, a program that arcscope-c++ built, and the profile of one run.
# It is compiled there, by relative names, so that it leads to the copies beside it wherever they are moved.
set(folder ${ARCSCOPE_SHARE_DIR}/example)
set(sources Image.cpp Main.cpp Materials.cpp Scene.cpp Shapes.cpp Tracer.cpp Vector.cpp)
set(headers Image.h Materials.h Scene.h Shapes.h Tracer.h Vector.h)

foreach(file IN LISTS sources headers)
    configure_file(${file} ${folder}/${file} COPYONLY)
    list(APPEND copies ${folder}/${file})
endforeach()

add_custom_command(OUTPUT ${folder}/raytracer ${folder}/raytracer.arcs
    COMMAND arcscope-c++ -std=c++17 -O2 -fno-exceptions -fdebug-compilation-dir=. --arcscope-edges
        --arcscope-trace=Tracer::trace --arcscope-trace-at=exits ${sources} -o raytracer
    COMMAND ${CMAKE_COMMAND} -E env ARCSCOPE_PROFILE=raytracer.arcs ARCSCOPE_TRACE_KB=64 ./raytracer > /dev/null
    DEPENDS ${copies} arcscope-c++ plugin runtime_static
    WORKING_DIRECTORY ${folder} COMMENT "Building and profiling the example" VERBATIM)

add_custom_target(example ALL DEPENDS ${folder}/raytracer.arcs)

# This target is never built: it tells clang-tidy how to read the sources.
add_library(example_sources OBJECT EXCLUDE_FROM_ALL ${sources})
