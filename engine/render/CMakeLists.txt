rigscope_library(render
    SOURCES draw_list.cpp gl.cpp gpu_model.cpp ground_pass.cpp mesh_pass.cpp mipmaps.cpp offscreen.cpp overlay_pass.cpp
            program.cpp renderer.cpp studio.cpp
    PUBLIC rigscope::scene
    PRIVATE PkgConfig::epoxy
    PCH_FROM engine_pch)

rigscope_embed_folder(rigscope_render embeddedShaders "${PROJECT_SOURCE_DIR}/shaders")
