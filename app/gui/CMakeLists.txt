add_subdirectory(inbox)
add_subdirectory(canvas)

arcscope_library(gui
    SOURCES
        Gui.cpp MainWindow.cpp
        actions/CanvasActions.cpp actions/Commands.cpp actions/ExploreActions.cpp actions/ExportActions.cpp
        actions/FileActions.cpp actions/FilterActions.cpp actions/NavigationActions.cpp actions/OptionActions.cpp
        actions/RecentActions.cpp actions/ReloadActions.cpp actions/RunActions.cpp actions/ThemeActions.cpp
        actions/WindowActions.cpp
        panels/ClassPanel.cpp panels/FunctionModel.cpp panels/FunctionPanel.cpp panels/GraphPanel.cpp panels/Notices.cpp
        panels/RelationsPanel.cpp panels/SearchBox.cpp panels/StatusLine.cpp panels/WelcomePage.cpp
        session/Document.cpp session/Entry.cpp session/Relations.cpp session/Scene.cpp session/Session.cpp
        session/Worker.cpp
        tabs/FlowPicture.cpp tabs/FlowTab.cpp tabs/ReportTable.cpp tabs/ReportTabs.cpp tabs/SourceTab.cpp
        tabs/SourceText.cpp tabs/Tabs.cpp
        widgets/EntryModel.cpp widgets/FunctionList.cpp widgets/PlainText.cpp widgets/Style.cpp widgets/window.qrc
    PUBLIC inbox request
    PRIVATE binary canvas export merge names read report Qt6::Widgets)
set_target_properties(gui PROPERTIES AUTOMOC ON AUTORCC ON)
set_source_files_properties(Gui.cpp PROPERTIES COMPILE_DEFINITIONS ARCSCOPE_VERSION="${PROJECT_VERSION}")
