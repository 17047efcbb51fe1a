arcscope_library(export
    SOURCES Dot.cpp Excerpt.cpp Export.cpp ExportData.cpp Formats.cpp GraphMl.cpp Igv.cpp Json.cpp Output.cpp Properties.cpp Yed.cpp
    PUBLIC graph layout select
    PRIVATE names paint PkgConfig::Cgraph PkgConfig::RapidJson PkgConfig::TinyXml)
