# share/arcscope/example: the sources, their bitcode, a -pg program and the gmon.out of one run.
# It is compiled there, by relative names, so that its debug information leads to the copies beside it.
set(folder ${ARCSCOPE_SHARE_DIR}/example)
set(clang ${LLVM_TOOLS_BINARY_DIR}/clang++ -std=c++17 -g -fno-exceptions)
set(units Image Main Materials Scene Shapes Tracer Vector)
set(headers Image.h Materials.h Scene.h Shapes.h Tracer.h Vector.h)

list(TRANSFORM units APPEND .cpp OUTPUT_VARIABLE sources)
foreach(file IN LISTS sources headers)
    configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()
list(TRANSFORM headers PREPEND ${folder}/)

foreach(unit IN LISTS units)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${unit}.o)
    add_custom_command(OUTPUT ${folder}/${unit}.bc ${object}
        COMMAND ${clang} -c -emit-llvm ${unit}.cpp -o ${unit}.bc
        COMMAND ${clang} -c -pg ${unit}.cpp -o ${object}
        DEPENDS ${folder}/${unit}.cpp ${headers}
        WORKING_DIRECTORY ${folder} COMMENT "Compiling the example's ${unit}.cpp" VERBATIM)
    list(APPEND objects ${object})
endforeach()

add_custom_command(OUTPUT ${folder}/raytracer ${folder}/gmon.out
    COMMAND ${clang} -pg ${objects} -o raytracer
    COMMAND ${CMAKE_COMMAND} -E env --unset=GMON_OUT_PREFIX ./raytracer > /dev/null
    DEPENDS ${objects}
    WORKING_DIRECTORY ${folder} COMMENT "Profiling the example" VERBATIM)

add_custom_target(example ALL DEPENDS ${folder}/gmon.out)
