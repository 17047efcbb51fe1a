# In order of dependency: a folder uses only those before it.
foreach(folder support cache json names graph flow facts scan binary compile read counters link profile merge machine stored load
        layout select request report paint export)
    add_subdirectory(${folder})
endforeach()
