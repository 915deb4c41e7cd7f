# Two components, and a Debian package of each: "program", and "engine" for find_package(rigscope).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rigscope")
foreach(library IN LISTS RIGSCOPE_ENGINE_LIBRARIES)
    set_target_properties(rigscope_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS rigscope_${library} EXPORT rigscopeTargets ARCHIVE COMPONENT engine
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigscope")
endforeach()
foreach(header IN LISTS RIGSCOPE_PUBLIC_HEADERS)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigscope/${folder}" COMPONENT engine)
endforeach()
install(DIRECTORY "${RIGSCOPE_FORWARDING_FOLDER}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/rigscope" COMPONENT engine)

set_target_properties(rigscope-import PROPERTIES EXPORT_NAME importer)
install(TARGETS rigscope-import EXPORT rigscopeTargets
    RUNTIME DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/rigscope" COMPONENT program)
install(EXPORT rigscopeTargets NAMESPACE rigscope:: DESTINATION "${package_folder}" COMPONENT engine)
write_basic_package_version_file(rigscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rigscopeConfig.cmake cmake/EngineDependencies.cmake "${PROJECT_BINARY_DIR}/rigscopeConfigVersion.cmake"
    DESTINATION "${package_folder}" COMPONENT engine)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright COMPONENT program)
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program PATTERN *.sh EXCLUDE)
if(NOT RIGSCOPE_BUILD_APP)
    return()
endif()

set(man_page "${PROJECT_BINARY_DIR}/rigscope.1.gz")
add_custom_command(OUTPUT "${man_page}"
    COMMAND "${PROJECT_SOURCE_DIR}/cmake/man_page.sh" $<TARGET_FILE:rigscope> "${man_page}"
    DEPENDS rigscope cmake/man_page.sh resources/desktop/rigscope.1 VERBATIM)
add_custom_target(man_page ALL DEPENDS "${man_page}")

install(TARGETS rigscope RUNTIME COMPONENT program)
install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT program)
install(FILES blender/rigscope_preview.py DESTINATION "${CMAKE_INSTALL_DATADIR}/rigscope" COMPONENT program)
install(FILES resources/desktop/rigscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT program)
install(FILES resources/desktop/rigscope.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages" COMPONENT program)
install(FILES resources/icons/rigscope.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps"
    COMPONENT program)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Rigscope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME rigscope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Plays glTF, FBX, Collada, BVH and IQM characters, and finds faults in their rigs.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# These are opened while the program runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "qt6-qpa-plugins, libegl1, libgl1, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, shared-mime-info")

set(CPACK_DEBIAN_ENGINE_PACKAGE_NAME librigscope-dev)
set(CPACK_DEBIAN_ENGINE_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_ENGINE_DESCRIPTION "The animation engine as static libraries, with its headers and CMake package.")
string(JOIN ", " CPACK_DEBIAN_ENGINE_PACKAGE_DEPENDS "rigscope (= ${PROJECT_VERSION})" pkg-config libdeflate-dev libicu-dev
    libepoxy-dev libexpected-dev libfmt-dev libglm-dev libhwy-dev libmeshoptimizer-dev libtbb-dev liburiparser-dev
    libwebp-dev nlohmann-json3-dev)
include(CPack)
