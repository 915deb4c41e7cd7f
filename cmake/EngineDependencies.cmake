# What a program that links the engine's static libraries needs. The installed package reads this file too.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

foreach(package IN ITEMS fmt glm hwy meshoptimizer nlohmann_json TBB tl-expected)
    find_package(${package} REQUIRED)
endforeach()
foreach(module IN ITEMS epoxy icu-i18n icu-uc libdeflate liburiparser libwebp)
    pkg_check_modules(${module} REQUIRED IMPORTED_TARGET ${module})
endforeach()
