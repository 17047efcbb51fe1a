arcscope_library(export
    SOURCES Dot.cpp Excerpt.cpp ExportData.cpp Formats.cpp GraphMl.cpp Igv.cpp Json.cpp Output.cpp Properties.cpp
    PUBLIC graph layout select
    PRIVATE names PkgConfig::Cgraph PkgConfig::RapidJson PkgConfig::TinyXml)
