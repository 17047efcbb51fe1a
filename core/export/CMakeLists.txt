arcscope_library(export
    SOURCES Dot.cpp Excerpt.cpp Export.cpp ExportData.cpp Formats.cpp GraphMl.cpp Igv.cpp Json.cpp
        JsonFields.cpp Output.cpp Properties.cpp Yed.cpp
    PUBLIC graph paint select
    PRIVATE names PkgConfig::Cgraph json stored PkgConfig::TinyXml)
