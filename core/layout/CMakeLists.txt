arcscope_library(layout SOURCES Atlas.cpp Columns.cpp Dot.cpp Grid.cpp Layers.cpp Layout.cpp Order.cpp Place.cpp Routes.cpp PUBLIC support)

arcscope_program(arcscope-dot ${ARCSCOPE_LIB_DIR} SOURCES DotMain.cpp PRIVATE support PkgConfig::Gvc PkgConfig::Cgraph)
add_dependencies(layout arcscope-dot)
