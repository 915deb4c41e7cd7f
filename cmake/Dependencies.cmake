find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tl-expected REQUIRED)

foreach(module IN ITEMS draco egl epoxy libdeflate libwebp stb)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET ${module})
endforeach()

if(RIGSCOPE_BUILD_APP)
    find_package(CLI11 REQUIRED)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg Test)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
endif()
