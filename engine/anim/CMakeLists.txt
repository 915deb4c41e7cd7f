rigscope_library(anim
    SOURCES binding.cpp blend.cpp clip.cpp clip_set.cpp clip_timing.cpp curve.cpp cut.cpp events.cpp name_matching.cpp
            player.cpp pose.cpp root_motion.cpp sampler.cpp skeleton.cpp transform.cpp transition.cpp wrap.cpp
            joint_kernel.cpp sampling_plan.cpp
    PUBLIC rigscope::core glm::glm
    PRIVATE hwy::hwy
    PCH_FROM engine_pch)

# The kernel's short loops over lanes only stay in registers when they are unrolled.
set_source_files_properties(joint_kernel.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3>")
