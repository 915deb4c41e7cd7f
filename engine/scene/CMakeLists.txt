rigscope_library(scene
    SOURCES arrangement.cpp attachment.cpp blend_preview.cpp camera.cpp character.cpp clip_events.cpp crowd_scene.cpp
            export.cpp frame.cpp grip_code.cpp picking.cpp reload_report.cpp scene.cpp scene_check.cpp
            skeleton_overlay.cpp vertex_paint.cpp workspace.cpp workspace_file.cpp
    PUBLIC rigscope::crowd rigscope::inspect rigscope::io
    PRIVATE nlohmann_json::nlohmann_json
    PCH_FROM json_pch)
