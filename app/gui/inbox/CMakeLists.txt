arcscope_library(inbox SOURCES Inbox.cpp PUBLIC Qt6::Core)
set_target_properties(inbox PROPERTIES AUTOMOC ON)
