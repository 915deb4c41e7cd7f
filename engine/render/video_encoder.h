#pragma once

#include "engine/core/result.h"
#include "engine/model/material.h"

#include <stop_token>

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

    VideoEncoder() = default;
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    [[nodiscard]] Result<> start(const Settings& settings);
    [[nodiscard]] Result<> add(const Image& frame);
    [[nodiscard]] Result<> finish(const std::stop_token& stop = {});

private:
    int process_ = 0;
    int socket_ = -1;
    std::filesystem::path log_;
};

} // namespace rigscope
