arcscope_library(export
    SOURCES Dot.cpp Excerpt.cpp Export.cpp ExportData.cpp Formats.cpp GraphMl.cpp Igv.cpp Json.cpp Output.cpp Properties.cpp Yed.cpp
    PUBLIC graph paint select
    PRIVATE names PkgConfig::Cgraph PkgConfig::RapidJson PkgConfig::TinyXml)
