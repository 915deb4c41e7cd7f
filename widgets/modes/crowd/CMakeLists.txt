target_sources(rigscope_widgets PRIVATE advice_panel.cpp crowd_mode.cpp crowd_overlay.cpp crowd_panel.cpp limit_panel.cpp limit_plot.cpp
    override_panel.cpp)
