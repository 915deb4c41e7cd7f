include(EngineDependencies)

# Only for building, or only in the importer program.
find_package(assimp REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(TinyGLTF REQUIRED)
foreach(module IN ITEMS draco egl)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET ${module})
endforeach()

if(RIGSCOPE_BUILD_APP)
    find_package(CLI11 REQUIRED)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg Test)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
endif()
