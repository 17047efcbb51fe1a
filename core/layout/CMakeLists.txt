arcscope_library(layout SOURCES Columns.cpp Dot.cpp Grid.cpp Layout.cpp Routes.cpp PUBLIC support)

arcscope_program(arcscope-dot ${ARCSCOPE_LIB_DIR} SOURCES DotMain.cpp PRIVATE support PkgConfig::Gvc PkgConfig::Cgraph)
add_dependencies(layout arcscope-dot)
