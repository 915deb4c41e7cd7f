rigscope_library(rig
    SOURCES contacts.cpp conventions.cpp contacts/foot.cpp face.cpp ik.cpp ik_pose.cpp role.cpp springs.cpp
    PUBLIC rigscope::model
    PCH_FROM engine_pch)

foreach(part IN ITEMS roles chains retarget)
    add_subdirectory(${part})
endforeach()
