rigscope_library(core
    SOURCES bone_list.cpp bone_names.cpp child_process.cpp draft_file.cpp files.cpp finding.cpp json.cpp
            name_suggestions.cpp parallel.cpp text.cpp text_encoding.cpp
    PUBLIC fmt::fmt tl::expected
    PRIVATE PkgConfig::icu-i18n PkgConfig::icu-uc nlohmann_json::nlohmann_json Threads::Threads
    PCH_FROM json_pch)
