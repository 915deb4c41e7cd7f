#pragma once

#include "engine/core/child_process.h"
#include "engine/core/progress.h"
#include "engine/core/result.h"
#include "engine/model/material.h"

namespace rigscope {

/// Feeds frames to the ffmpeg that is on the PATH. Destroying it before finish() kills that.
class VideoEncoder {
public:
    struct Settings {
        std::filesystem::path file; ///< Absolute.
        bool isGif = false;         ///< Otherwise H.264 in MP4.
        glm::ivec2 size{1};
        int framesPerSecond = 30;
        bool transparent = false;
    };

    [[nodiscard]] Result<> start(const Settings& settings);
    [[nodiscard]] Result<> add(const Image& frame);
    [[nodiscard]] Result<> finish(const Progress& progress = {});

private:
    ChildProcess process_;
};

} // namespace rigscope
