rigscope_library(inspect
    SOURCES binding_report.cpp check.cpp diff.cpp engine_limits.cpp engine_profile.cpp motion.cpp reload_report.cpp
            key_coverage.cpp weight_faults.cpp remap_table.cpp rig_pair.cpp thresholds.cpp checks/bone_names.cpp checks/clip_keys.cpp
            checks/clip_motion.cpp checks/joint_list.cpp checks/rest_transforms.cpp checks/weights.cpp
            pair_checks/hierarchy.cpp pair_checks/names.cpp pair_checks/rest_pose.cpp
            engines/behaviour.cpp engines/behaviour_table.cpp engines/displacement.cpp engines/engine_model.cpp
            engines/geometry.cpp engines/hierarchy.cpp engines/keys.cpp engines/loading.cpp engines/naming.cpp
            engines/node_poser.cpp engines/skinning.cpp engines/track_binding.cpp engines/verdict.cpp
            budget.cpp stretch.cpp version_diff.cpp versions/mesh_diff.cpp versions/motion_diff.cpp
    PUBLIC rigscope::rig
    PRIVATE nlohmann_json::nlohmann_json
    PCH_FROM json_pch)

rigscope_embed_folder(rigscope_inspect embeddedEngineProfiles "${PROJECT_SOURCE_DIR}/resources/engines")
