if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()

rigscope_library(core
    SOURCES bone_list.cpp bone_names.cpp draft_file.cpp files.cpp finding.cpp json.cpp name_suggestions.cpp parallel.cpp
            text.cpp text_encoding.cpp
            ${system}/child_process.cpp ${system}/draft_file.cpp ${system}/memory.cpp ${system}/parent_process.cpp
            ${system}/system.cpp
    PUBLIC fmt::fmt tl::expected
    PRIVATE PkgConfig::icu-i18n PkgConfig::icu-uc nlohmann_json::nlohmann_json Threads::Threads
    PCH_FROM json_pch)
