rigscope_library(model
    SOURCES bounds.cpp character_rig.cpp dual_quaternion.cpp hierarchy.cpp material.cpp
            mesh_transform.cpp model.cpp morphs.cpp surface.cpp
            skinning.cpp source_info.cpp triangle_tree.cpp validation.cpp vertex_values.cpp
    PUBLIC rigscope::anim
    PCH_FROM engine_pch)
