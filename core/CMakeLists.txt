# In order of dependency: a folder uses only those before it.
foreach(folder support names graph facts flow scan counters binary compile read link machine profile merge load
        select report layout paint export)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
