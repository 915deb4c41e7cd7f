rigscope_library(renderer
    SOURCES brdf_table.cpp crowd_pass.cpp draw_list.cpp gl.cpp gpu_lighting.cpp gpu_model.cpp gpu_timer.cpp
            gpu_poser.cpp ground_pass.cpp impostor_pass.cpp
            lights.cpp linear_target.cpp material_binding.cpp mesh_pass.cpp mipmaps.cpp multisampled_target.cpp offscreen.cpp
            overlay_pass.cpp program.cpp renderer.cpp studio.cpp triangle_order.cpp uploads.cpp
    PUBLIC rigscope::view
    PRIVATE PkgConfig::epoxy
    PCH_FROM engine_pch)

if(LINUX)
    target_sources(rigscope_renderer PRIVATE egl_context.cpp)
endif()

rigscope_embed_folder(rigscope_renderer embeddedShaders "${PROJECT_SOURCE_DIR}/shaders")
