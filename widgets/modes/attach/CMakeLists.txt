target_sources(rigscope_widgets PRIVATE attach_actions.cpp attach_mode.cpp attach_panel.cpp attachment_model.cpp
    ik_panel.cpp socket_fields.cpp transform_fields.cpp)
