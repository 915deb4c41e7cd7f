rigscope_library(edit
    SOURCES body.cpp channels.cpp edit_info.cpp range_of_motion.cpp recipe.cpp rework.cpp
            clip/bake_springs.cpp
            clip/best_loop.cpp clip/close_loop.cpp clip/in_place.cpp clip/keys.cpp clip/lock_feet.cpp clip/mirror.cpp
            clip/reduce_keys.cpp clip/reposition.cpp clip/root_motion.cpp clip/shell.cpp clip/smooth.cpp clip/timing.cpp
            model/apply_transforms.cpp model/fill_weights.cpp model/isolate_scales.cpp model/joints.cpp
            model/key_all_bones.cpp
            model/limit_influences.cpp model/limit_joints.cpp model/merge_skins.cpp model/normalize_weights.cpp
            model/remove_bones.cpp model/rename_bones.cpp model/rest_to_bind.cpp model/skin_meshes.cpp
            model/split_primitives.cpp model/unique_names.cpp
    PUBLIC rigscope::inspect
    PCH_FROM engine_pch)
set_target_properties(rigscope_edit PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
