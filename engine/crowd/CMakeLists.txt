rigscope_library(crowd
    SOURCES baked_clip.cpp cpu_skinning.cpp crowd.cpp crowd_model.cpp detail_levels.cpp far_colors.cpp limit_search.cpp
            palette_layout.cpp part_list.cpp pose_kernel.cpp poser.cpp primitive_edits.cpp ramp.cpp
            track_plan.cpp visibility.cpp workers.cpp
    PUBLIC rigscope::model
    PRIVATE hwy::hwy TBB::tbb meshoptimizer::meshoptimizer
    PCH_FROM engine_pch)

rigscope_unroll(pose_kernel.cpp)
