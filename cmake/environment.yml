# Current compilers and libraries from conda-forge, for a Linux that is not Debian. See docs/installing.md.
name: rigscope
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - ccache
  - pkg-config
  - qt6-main >=6.8
  - assimp >=6
  - imgui >=1.92
  - fmt >=11
  - libhwy
  - glm
  - epoxy
  - libegl-devel
  - libgl-devel
  - libopengl-devel
  - draco
  - meshoptimizer
  - libwebp-base
  - libdeflate
  - pugixml
  - uriparser
  - icu
  - openexr
  - tbb-devel
  - nlohmann_json
  - cli11
  - cpp-expected
