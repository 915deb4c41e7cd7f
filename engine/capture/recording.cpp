#include "engine/capture/recording.h"

#include "engine/capture/contact_sheet.h"
#include "engine/capture/portrait.h"
#include "engine/capture/video_encoder.h"
#include "engine/core/draft_file.h"
#include "engine/core/files.h"
#include "engine/io/image_codec.h"
#include "engine/scene/export.h"
#include "engine/scene/pose_evaluator.h"

namespace rigscope {
namespace {

namespace fs = std::filesystem;

/// When each frame is, and from where it is seen.
class Schedule {
public:
    explicit Schedule(const Film& film)
        : film_(film), rate_(film.framesPerSecond.value_or(film.format == FilmFormat::gif ? 25 : 30)),
          length_(film.duration) {
        constexpr double turnSeconds = 4;
        constexpr int sheetFrames = 12;
        if (film.turntable)
            length_ = length_ > 0 ? length_ * std::max(std::round(turnSeconds / length_), 1.0) : turnSeconds;
        const double byRate = std::clamp(std::round(length_ * rate_), 1.0, Film::mostFrames + 1.0);
        frames_ = film.frames.value_or(film.format == FilmFormat::sheet && length_ > 0 ? sheetFrames
                                                                                       : static_cast<int>(byRate));
    }

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] int rate() const { return rate_; }

    /// What loops leaves out its end, which is its start. A sheet of a clip shows how that ends.
    [[nodiscard]] double shareAt(int frame) const {
        const bool showsEnd = film_.format == FilmFormat::sheet && !film_.turntable && frames_ > 1;
        return static_cast<double>(frame) / (frames_ - (showsEnd ? 1 : 0));
    }

    [[nodiscard]] double secondsAt(int frame) const {
        return wrapTime(shareAt(frame) * length_, film_.duration, film_.turntable ? Wrap::loop : Wrap::once);
    }

    [[nodiscard]] std::string captionAt(int frame) const {
        return film_.turntable ? fmt::format("{:.0f} deg", 360 * shareAt(frame))
                               : fmt::format("{:.2f} s", secondsAt(frame));
    }

private:
    const Film& film_;
    int rate_;
    double length_;
    int frames_ = 0;
};

/// The box around the whole motion.
Bounds roomOf(const Film& film) {
    constexpr int samples = 16;
    Bounds room;
    for (int sample = 0; sample <= (film.duration > 0 ? samples : 0); ++sample) {
        const double seconds = film.duration * sample / samples;
        const Pose pose = film.poseAt(seconds);
        if (!checkPose(film.scene, pose)) continue;
        Frame frame = composeFrame(film.scene, pose);
        if (film.addToFrame) film.addToFrame(frame, seconds);
        room.add(tightBounds(frame));
    }
    return room;
}

float aspectOf(const Bounds& room, const Camera& camera) {
    Bounds seen;
    seen.add(room, glm::transpose(camera.axes()));
    return seen.size().y > 0 ? std::clamp(seen.size().x / seen.size().y, 0.25F, 4.F) : 1;
}

Camera fittedCamera(const Film& film, const Bounds& room, glm::vec2 size) {
    constexpr int samples = 16;
    Camera camera = film.camera;
    float distance = 0;
    for (int turn = 0; turn < (film.turntable ? samples : 1); ++turn) {
        camera.yaw = film.camera.yaw + 360.F * static_cast<float>(turn) / samples;
        camera.frame(room, size.x / size.y);
        distance = std::max(distance, camera.distance);
    }
    return {camera.target, film.camera.yaw, camera.pitch, distance, camera.orthographic};
}

fs::path numberedFile(const fs::path& output, int frame, int frames) {
    return withEnding(output, fmt::format("_{:0{}}{}", frame, std::max<std::size_t>(std::to_string(frames).size(), 4),
                                          output.extension().string()));
}

/// The frames of an earlier, longer sequence would play as part of this one.
Findings staleFrames(const Film& film, const fs::path& output, int frames) {
    const fs::path next = numberedFile(output, frames + 1, frames);
    if (std::error_code ignored; film.format != FilmFormat::sequence || !exists(next, ignored)) return {};
    return {{"stale-frames", Severity::warning, next,
             fmt::format("{} and any after it are left from an earlier recording.", next.filename().string()),
             "Delete them, or record under another name."}};
}

using TakeFrame = std::function<Result<>(int frame, const Image& image)>;

Result<> drawFrames(const Film& film, const Schedule& schedule, OffscreenRenderer& renderer, const Camera& first,
                    glm::ivec2 size, const Progress& progress, const TakeFrame& take) {
    for (int frame = 0; frame < schedule.frames(); ++frame) {
        if (!progress.proceed(static_cast<float>(frame) / static_cast<float>(schedule.frames()))) return cancelled();
        Camera camera = first;
        if (film.turntable) camera.orbit({-360 * schedule.shareAt(frame), 0});
        const Pose pose = film.poseAt(schedule.secondsAt(frame));
        if (const Result<> sound = checkPose(film.scene, pose); !sound)
            return fail("{} cannot be drawn at {:.3f} s: {}", sound.error().file.filename().string(),
                        schedule.secondsAt(frame), sound.error().cause);
        const Frame shown = film.frameAt(pose, schedule.secondsAt(frame));
        const Result<> taken = renderer.draw(shown, camera, size, film.options).and_then([&](const Image& image) {
            return take(frame, image);
        });
        if (!taken) return taken;
    }
    return {};
}

/// The frames wait in `spool` until all are drawn, so that a recording which is stopped leaves none.
Result<> writeSequence(const std::function<Result<>(const TakeFrame&)>& draw, DraftFile& spool,
                       const std::vector<fs::path>& files) {
    std::vector<std::size_t> ends = {0};
    Result<> written = draw([&](int /*frame*/, const Image& image) {
        const std::string bytes = encodePng(image);
        ends.push_back(ends.back() + bytes.size());
        return spool.append(bytes);
    });
    for (std::size_t frame = 0; written && frame < files.size(); ++frame)
        written = spool.read(ends[frame], ends[frame + 1] - ends[frame]).and_then([&](const std::string& bytes) {
            return writeFileAtomically(files[frame], bytes);
        });
    return written;
}

Result<> writeFiles(const Film& film, const Schedule& schedule, OffscreenRenderer& renderer,
                    const std::vector<fs::path>& files, const Progress& progress) {
    DraftFile draft(files[0]);
    if (Result<> writable = draft.status(); !writable) return writable;
    const Bounds room = film.fitsCamera ? roomOf(film) : Bounds();
    const auto draw = [&](glm::ivec2 size, const TakeFrame& take) {
        return drawFrames(film, schedule, renderer, film.fitsCamera ? fittedCamera(film, room, size) : film.camera,
                          size, progress, take);
    };
    if (film.format == FilmFormat::sequence)
        return writeSequence([&](const TakeFrame& take) { return draw(film.size, take); }, draft, files);
    if (film.format == FilmFormat::sheet) {
        ContactSheet sheet(film.size, schedule.frames(), aspectOf(room, film.camera),
                           colorsOf(film.options.look.backdrop).background);
        if (std::min(sheet.cellSize().x, sheet.cellSize().y) < 1)
            return fail("the sheet is too small for {} frames", schedule.frames());
        return draw(sheet.cellSize(),
                    [&](int frame, const Image& image) {
                        sheet.place(frame, image, schedule.captionAt(frame));
                        return Result<>();
                    })
            .and_then([&] { return writeFileAtomically(files[0], encodePng(sheet.image())); });
    }

    VideoEncoder encoder;
    return encoder
        .start({draft.path(), film.format == FilmFormat::gif, film.size, schedule.rate(),
                film.options.look.backdrop == Backdrop::transparent})
        .and_then(
            [&] { return draw(film.size, [&](int /*frame*/, const Image& image) { return encoder.add(image); }); })
        .and_then([&] { return encoder.finish(progress); })
        .and_then([&] { return draft.commit(); });
}

Result<> checkRequest(const Film& film, const Schedule& schedule, const std::vector<fs::path>& files) {
    if (film.format == FilmFormat::mp4 && film.options.look.backdrop == Backdrop::transparent)
        return fail("an MP4 cannot be transparent. Choose a GIF or a PNG sequence");
    if (film.format == FilmFormat::gif && schedule.rate() > 50)
        return fail("a GIF cannot show over 50 frames a second");
    // ffmpeg holds every frame until it has chosen the palette.
    constexpr double mostGifPixels = 1e9;
    if (const double fitting = std::floor(mostGifPixels / film.size.x / film.size.y);
        film.format == FilmFormat::gif && schedule.frames() > fitting)
        return fail("a GIF of this size can have {} frames, not {}. Choose a smaller size or an MP4", fitting,
                    schedule.frames());
    for (const fs::path& file : files) {
        std::error_code ignored;
        if (!exists(file, ignored)) continue;
        if (!is_regular_file(file, ignored)) return fail("cannot be written: not a regular file");
        if (Result<> apart = checkNotAnInput(film.scene, file); !apart) return apart;
    }
    return {};
}

} // namespace

Frame Film::frameAt(const Pose& pose, double seconds) const {
    Frame frame = composePortrait(scene, pose, skeleton);
    frame.environment = environment;
    if (addToFrame) addToFrame(frame, seconds);
    return frame;
}

std::vector<fs::path> filesOfFilm(const Film& film, const fs::path& output) {
    if (film.format != FilmFormat::sequence) return {output};
    const int frames = std::clamp(Schedule(film).frames(), 0, Film::mostFrames);
    std::vector<fs::path> files;
    for (int frame = 1; frame <= frames; ++frame) files.push_back(numberedFile(output, frame, frames));
    return files;
}

Result<FilmReport> recordFilm(const Film& film, OffscreenRenderer& renderer, const fs::path& output,
                              const Progress& progress) {
    const Schedule schedule(film);
    if (const int most = film.format == FilmFormat::sheet ? Film::mostSheetFrames : Film::mostFrames;
        schedule.frames() < 1 || schedule.frames() > most || schedule.rate() < 1)
        return failIn(output, "it must have from 1 to {} frames, and a frame rate of at least 1", most);
    const std::vector<fs::path> files = filesOfFilm(film, output);
    const Result<> written = checkRequest(film, schedule, files).and_then([&] {
        return writeFiles(film, schedule, renderer, files, progress);
    });
    if (!written) return tl::unexpected(Error{written.error().cause, output, written.error().kind});
    return FilmReport{schedule.frames(), files, staleFrames(film, output, schedule.frames())};
}

} // namespace rigscope
