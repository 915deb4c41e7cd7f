rigscope_library(view
    SOURCES camera.cpp environment.cpp frame.cpp picking.cpp skeleton_overlay.cpp vertex_paint.cpp
    PUBLIC rigscope::crowd
    PCH_FROM engine_pch)
