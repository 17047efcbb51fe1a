# In order of dependency: a folder uses only those before it.
foreach(folder support names graph facts scan binary read link profile merge load select layout paint export)
    add_subdirectory(${folder})
endforeach()
