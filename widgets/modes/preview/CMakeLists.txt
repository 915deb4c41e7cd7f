target_sources(rigscope_widgets PRIVATE bone_inspector.cpp edit_form.cpp edit_tools.cpp edits_panel.cpp
    reduction_plot.cpp rename_dialog.cpp engine_panel.cpp mesh_model.cpp mesh_panel.cpp
    morph_panel.cpp motion_panel.cpp preview_mode.cpp subclip_panel.cpp
    face_panel.cpp material_list.cpp skin_panel.cpp texture_viewer.cpp)
