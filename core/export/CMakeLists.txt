arcscope_library(export
    SOURCES Callgrind.cpp Csv.cpp Dot.cpp Excerpt.cpp Export.cpp ExportData.cpp Formats.cpp GraphMl.cpp Igv.cpp Json.cpp
        JsonFields.cpp Mermaid.cpp Output.cpp Properties.cpp Yed.cpp
    PUBLIC graph paint select
    PRIVATE json names stored PkgConfig::Cgraph PkgConfig::TinyXml)
