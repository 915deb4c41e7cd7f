#include "engine/capture/video_encoder.h"

namespace rigscope {
namespace {

std::vector<std::string> commandFor(const VideoEncoder::Settings& settings) {
    std::vector<std::string> words = {"ffmpeg",
                                      "-y",
                                      "-loglevel",
                                      "error",
                                      "-f",
                                      "rawvideo",
                                      "-pixel_format",
                                      "rgba",
                                      "-video_size",
                                      fmt::format("{}x{}", settings.size.x, settings.size.y),
                                      "-framerate",
                                      std::to_string(settings.framesPerSecond),
                                      "-i",
                                      "pipe:0"};
    if (settings.isGif) {
        // One palette for all frames, and a fixed dither, keep what stands still from flickering.
        words.insert(words.end(), {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4",
                                   "-gifflags", settings.transparent ? "0" : "+offsetting+transdiff", "-f", "gif"});
    } else {
        // Most players need halved colour planes, and those need an even size.
        words.insert(words.end(),
                     {"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:out_range=tv,format=yuv420p"});
        words.insert(words.end(), {"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
                                   "-color_range", "tv"});
        words.insert(words.end(), {"-c:v", "libx264", "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
    }
    words.push_back("file:" + settings.file.string());
    return words;
}

} // namespace

Result<> VideoEncoder::start(const Settings& settings) {
    const std::error_code error = process_.start(commandFor(settings), {});
    if (!error) return {};
    if (error != std::errc::no_such_file_or_directory) return fail("ffmpeg cannot be started: {}", error.message());
    return fail("a GIF or an MP4 needs ffmpeg, which is not installed. Install it (on Debian: apt install ffmpeg), or "
                "save a PNG sequence or a contact sheet");
}

Result<> VideoEncoder::add(const Image& frame) {
    if (process_.send({reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()})) return {};
    return finish().and_then([]() -> Result<> { return fail("ffmpeg ended early"); });
}

Result<> VideoEncoder::finish(const Progress& progress) {
    process_.endInput();
    std::string errors;
    std::optional<int> status;
    while (!status) {
        if (std::string_view nothing; !process_.exchange(nothing, errors)) status = process_.exitStatus();
        if (!progress.proceed(1)) return cancelled();
    }
    // ffmpeg says that it could not write, as on a full disk, but may still exit with 0.
    if (status == 0 && errors.empty()) return {};
    const std::string reason = errors.substr(0, errors.find('\n'));
    return fail("ffmpeg failed: {}", reason.empty() ? "it gave no reason" : reason);
}

} // namespace rigscope
