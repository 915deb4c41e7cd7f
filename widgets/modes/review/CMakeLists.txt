target_sources(rigscope_widgets PRIVATE clip_grid.cpp notes_panel.cpp review_mode.cpp review_stage.cpp versions_panel.cpp)
