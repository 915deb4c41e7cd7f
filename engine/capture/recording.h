#pragma once

#include "engine/core/progress.h"
#include "engine/render/offscreen.h"
#include "engine/scene/scene.h"

#include <functional>

namespace rigscope {

enum class FilmFormat : std::uint8_t { gif, mp4, sequence, sheet };

/// A motion or a turntable, and how to draw it.
struct Film {
    static constexpr int mostFrames = 100'000;
    static constexpr int mostSheetFrames = 400;

    Scene scene;
    std::function<Pose(double seconds)> poseAt; ///< For 0 to `duration`.
    double duration = 0;                        ///< Of one cycle of the motion; 0 for a pose that is held.
    bool turntable = false;                     ///< The camera goes round once, in whole cycles of about four seconds.
    FilmFormat format = FilmFormat::gif;
    std::optional<int> framesPerSecond = {}; ///< 25 for a GIF, which counts in hundredths, and otherwise 30.
    std::optional<int> frames = {};          ///< Spread over the whole. By default the rate decides; 12 for a sheet.
    glm::ivec2 size{640, 480};               ///< Of a frame, or of the whole sheet.
    Camera camera = {};
    bool fitsCamera = true; ///< Moves the camera so that it holds the whole motion. Its direction stays.
    bool skeleton = false;
    DrawOptions options = {};
    std::function<void(Frame& frame, double seconds)> addToFrame = {}; ///< Whatever is shown beside the character.
    std::shared_ptr<const Environment> environment = {};

    /// What it shows at that time. `pose` is poseAt()'s for it.
    [[nodiscard]] Frame frameAt(const Pose& pose, double seconds) const;
};

struct FilmReport {
    int frames = 0;
    std::vector<std::filesystem::path> files = {};
    Findings warnings = {};
};

/// The files that recordFilm would write.
[[nodiscard]] std::vector<std::filesystem::path> filesOfFilm(const Film& film, const std::filesystem::path& output);

/// A sequence numbers its files: "walk.png" gives "walk_0001.png" and so on. Nothing is replaced before all frames are
/// done, so a failure, such as a pose that overflows, or a stop leaves things as they were. It never writes over one of
/// the scene's files.
[[nodiscard]] Result<FilmReport> recordFilm(const Film& film, OffscreenRenderer& renderer,
                                            const std::filesystem::path& output, const Progress& progress = {});

} // namespace rigscope
