add_subdirectory(gui)
add_subdirectory(cli)
