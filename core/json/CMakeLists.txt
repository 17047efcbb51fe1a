arcscope_library(json SOURCES Field.cpp PUBLIC support PkgConfig::RapidJson)
