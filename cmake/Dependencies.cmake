include(EngineDependencies)

# Only for building, or only in the importer program.
find_package(assimp REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(pugixml REQUIRED)
if(LINUX)
    pkg_check_modules(egl REQUIRED egl)
endif()

# Its .pc file on conda-forge has relative paths.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
add_library(draco INTERFACE IMPORTED)
target_include_directories(draco INTERFACE "${DRACO_INCLUDE_DIR}")
target_link_libraries(draco INTERFACE "${DRACO_LIBRARY}")

# Headers only. Distributions have them under stb/; conda-forge's compilers do not look there by themselves.
find_path(STB_INCLUDE_DIR stb_image.h PATHS /usr/include PATH_SUFFIXES stb REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_library(stb INTERFACE IMPORTED)
target_include_directories(stb INTERFACE "${STB_INCLUDE_DIR}")

if(RIGSCOPE_BUILD_APP)
    find_package(CLI11 REQUIRED)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg Test)
    # conda-forge's CMake package for Dear ImGui asks for the toolkits of all its backends, and it has no .pc file.
    pkg_check_modules(imgui QUIET imgui)
    find_path(IMGUI_BACKENDS_DIR imgui_impl_opengl3.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
    find_library(IMGUI_LIBRARY imgui REQUIRED)
    add_library(imgui INTERFACE IMPORTED)
    target_include_directories(imgui INTERFACE "${IMGUI_BACKENDS_DIR}" ${imgui_INCLUDE_DIRS})
    target_link_libraries(imgui INTERFACE "${IMGUI_LIBRARY}" ${imgui_LINK_LIBRARIES})
endif()
