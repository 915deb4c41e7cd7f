rigscope_library(model
    SOURCES bounds.cpp character_rig.cpp hierarchy.cpp mesh_transform.cpp surface.cpp model.cpp skinning.cpp source_info.cpp validation.cpp
    PUBLIC rigscope::anim
    PCH_FROM engine_pch)
