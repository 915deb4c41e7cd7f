rigscope_library(anim
    SOURCES binding.cpp blend.cpp clip.cpp clip_set.cpp clip_timing.cpp curve.cpp cut.cpp events.cpp name_matching.cpp
            player.cpp pose.cpp root_motion.cpp sampler.cpp skeleton.cpp transform.cpp transition.cpp wrap.cpp
            joint_kernel.cpp sampling_plan.cpp
    PUBLIC rigscope::core glm::glm
    PRIVATE hwy::hwy
    PCH_FROM engine_pch)

rigscope_unroll(joint_kernel.cpp)
