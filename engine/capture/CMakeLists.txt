rigscope_library(capture
    SOURCES contact_sheet.cpp crowd_advice.cpp engine_film.cpp finding_picture.cpp portrait.cpp recording.cpp video_encoder.cpp
    PUBLIC rigscope::renderer rigscope::scene
    PRIVATE $<BUILD_INTERFACE:stb>
    PCH_FROM engine_pch)
