rigscope_library(crowd
    SOURCES baked_clip.cpp cpu_skinning.cpp crowd.cpp crowd_model.cpp detail_levels.cpp far_colors.cpp limit_search.cpp
            memory.cpp palette_layout.cpp part_list.cpp pose_kernel.cpp poser.cpp primitive_edits.cpp ramp.cpp
            track_plan.cpp visibility.cpp workers.cpp
    PUBLIC rigscope::model
    PRIVATE hwy::hwy TBB::tbb meshoptimizer::meshoptimizer
    PCH_FROM engine_pch)

# The kernel's short loops over vectors only stay in registers when they are unrolled.
set_source_files_properties(pose_kernel.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>")
