arcscope_library(paint
    SOURCES Draw.cpp Figures.cpp Geometry.cpp Groups.cpp Images.cpp Labels.cpp Legend.cpp Lines.cpp MakePicture.cpp Measure.cpp Page.cpp
        Picture.cpp QtSurface.cpp SpatialIndex.cpp Svg.cpp Theme.cpp Type.cpp
    PUBLIC graph layout select
    PRIVATE names Qt6::Gui)
