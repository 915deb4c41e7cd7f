rigscope_library(core
    SOURCES bone_list.cpp bone_names.cpp child_process.cpp files.cpp finding.cpp name_suggestions.cpp text.cpp
    PUBLIC fmt::fmt tl::expected
    PCH_FROM engine_pch)
