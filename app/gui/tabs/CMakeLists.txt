target_sources(gui PRIVATE Tabs.cpp)
