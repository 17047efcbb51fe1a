arcscope_test(gui
    SOURCES BrowsingTest.cpp Driver.cpp ExploringTest.cpp OpeningTest.cpp SessionTest.cpp TabsTest.cpp
    PRIVATE gui canvas export Qt6::Test Qt6::Widgets)
add_dependencies(gui_test arcscope example)
