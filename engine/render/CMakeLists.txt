rigscope_library(render
    SOURCES contact_sheet.cpp crowd_pass.cpp draw_list.cpp film.cpp finding_picture.cpp gl.cpp gpu_model.cpp
            gpu_timer.cpp ground_pass.cpp material_binding.cpp mesh_pass.cpp mipmaps.cpp offscreen.cpp overlay_pass.cpp
            portrait.cpp program.cpp renderer.cpp studio.cpp video_encoder.cpp
    PUBLIC rigscope::scene
    PRIVATE PkgConfig::epoxy PkgConfig::stb
    PCH_FROM engine_pch)

rigscope_embed_folder(rigscope_render embeddedShaders "${PROJECT_SOURCE_DIR}/shaders")
