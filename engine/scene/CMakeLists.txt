rigscope_library(scene
    SOURCES arrangement.cpp blend_preview.cpp character.cpp character_change.cpp clip_events.cpp clip_source.cpp
            compose.cpp crowd_scene.cpp derive_character.cpp engine_findings.cpp engine_picture.cpp engine_verdicts.cpp
            export.cpp ik_preview.cpp loading.cpp pose_evaluator.cpp
            baked_blend.cpp edit_distance.cpp export_edits.cpp export_model.cpp export_summary.cpp fixed_glb.cpp fixes.cpp fixing.cpp
            reshaping.cpp scene.cpp scene_check.cpp skipped_edits.cpp
    PUBLIC rigscope::io rigscope::workspace
    PRIVATE nlohmann_json::nlohmann_json
    PCH_FROM json_pch)
