# What the commands print and the window saves.
rigscope_library(report
    SOURCES output.cpp report/engine_table.cpp report/html_report.cpp report/junit.cpp report/markup.cpp
    PUBLIC rigscope::render
    PRIVATE nlohmann_json::nlohmann_json Qt6::Core
    PCH_FROM json_pch)

rigscope_library(window
    SOURCES window/bottom_panel.cpp window/drop_handler.cpp window/file_menu.cpp window/folder_browser.cpp
            window/help_actions.cpp window/main_window.cpp window/run_window.cpp window/share_actions.cpp
            window/look_actions.cpp window/shortcut_list.cpp window/side_panel.cpp
    PUBLIC rigscope::report rigscope::widgets
    PCH_FROM qt_pch)

add_executable(rigscope main.cpp command_line.cpp command_renderer.cpp edit_arguments.cpp engine_request.cpp heap.cpp
    look_request.cpp pose_request.cpp retarget_arguments.cpp terminal_progress.cpp commands/bench.cpp commands/check.cpp commands/diff.cpp
    commands/export.cpp commands/fix.cpp commands/info.cpp commands/judging.cpp commands/picture_size.cpp
    commands/pose.cpp commands/render.cpp)
target_link_libraries(rigscope PRIVATE rigscope::window CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
rigscope_use_utf8(rigscope)
target_precompile_headers(rigscope REUSE_FROM json_pch)

foreach(target IN ITEMS rigscope rigscope_report rigscope_window)
    target_compile_definitions(${target} PRIVATE RIGSCOPE_VERSION="${PROJECT_VERSION}")
endforeach()
