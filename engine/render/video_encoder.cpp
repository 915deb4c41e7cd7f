#include "engine/render/video_encoder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace rigscope {
namespace {

std::vector<std::string> commandFor(const VideoEncoder::Settings& settings) {
    std::vector<std::string> words = {"ffmpeg",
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
        words.insert(words.end(), {"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p",
                                   "-colorspace", "bt709", "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
    }
    words.push_back("file:" + settings.file.string());
    return words;
}

} // namespace

VideoEncoder::~VideoEncoder() {
    if (socket_ >= 0) close(socket_);
    if (process_ == 0) return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

Result<> VideoEncoder::start(const Settings& settings) {
    std::vector<std::string> words = commandFor(settings);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    log_ = settings.file.parent_path() / "ffmpeg.log";

    // Unlike a pipe, a socket can be written without a signal once its reader has died.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return fail("ffmpeg cannot be connected to");
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const int error = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0) return {};
    process_ = 0;
    if (error != ENOENT) return fail("ffmpeg cannot be started: {}", std::generic_category().message(error));
    return fail("a GIF or an MP4 needs ffmpeg, which is not installed. Install it (on Debian: apt install ffmpeg), or "
                "save a PNG sequence or a contact sheet");
}

Result<> VideoEncoder::add(const Image& frame) {
    for (std::span rest(frame.rgba); !rest.empty();) {
        const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return finish().and_then([]() -> Result<> { return fail("ffmpeg ended early"); });
        rest = rest.subspan(std::max<ssize_t>(sent, 0));
    }
    return {};
}

Result<> VideoEncoder::finish(const std::stop_token& stop) {
    close(std::exchange(socket_, -1));
    int status = -1;
    while (waitpid(process_, &status, WNOHANG) == 0) {
        if (stop.stop_requested()) return fail("it was cancelled");
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process_ = 0;
    if (status == 0) return {};
    std::string reason;
    std::getline(std::ifstream(log_), reason);
    return fail("ffmpeg failed: {}", reason.empty() ? "it gave no reason" : reason);
}

} // namespace rigscope
