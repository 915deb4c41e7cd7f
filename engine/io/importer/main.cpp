#include "engine/core/limits.h"
#include "engine/io/importer/jobs.h"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <csignal>
#include <cstdio>

namespace rigscope {
namespace {

/// Returns the limit in bytes.
std::size_t limitMemory(std::size_t requestBytes) {
    const std::size_t bytes =
        std::min(limits::importMemory + limits::importMemoryPerByte * requestBytes, limits::importMemoryAtMost);
#ifndef RIGSCOPE_SANITIZE // The sanitizers reserve terabytes of addresses.
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_AS, &memory);
#endif
    return bytes;
}

std::string readRequest() {
    std::string request;
    std::vector<char> block(1 << 20);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
        request.append(block.data(), count);
    return request;
}

std::string doJob(std::string request) {
    wire::Reader reader(request);
    if (reader.next<std::uint32_t>() != protocolVersion)
        refuse("the program rigscope-import belongs to another version. Install Rigscope again");
    const auto job = reader.next<Job>();
    if (job == Job::hdrImage) return encodeMessage(true, decodeHdrImage(reader.last<std::string>()));
    if (job == Job::draco) return encodeMessage(true, decodeDraco(reader.last<std::vector<DracoRequest>>()));
    auto scene = reader.last<SceneRequest>();
    std::string().swap(request);
    return encodeMessage(true, importScene(std::move(scene)));
}

std::string replyTo(std::string request) {
    const std::size_t memory = limitMemory(request.size());
    const Result<std::string> reply = catchRefusal<std::string>({}, [&] {
        try {
            return doJob(std::move(request));
        } catch (const std::bad_alloc&) {
            refuse("reading it takes more than the limit of {} GiB of memory for a file of its size", memory >> 30);
        }
    });
    return reply ? *reply : encodeMessage(false, reply.error().cause);
}

void* serve(void* /*unused*/) {
    const std::string reply = replyTo(readRequest());
    for (std::string_view rest = reply; !rest.empty();) {
        const ssize_t sent = write(STDIN_FILENO, rest.data(), rest.size());
        if (sent <= 0) _exit(1);
        rest.remove_prefix(sent);
    }
    _exit(0);
}

} // namespace
} // namespace rigscope

/// Reads one request from the socket that is its standard input, and writes the reply to the same.
int main() {
    if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
        std::fputs("rigscope-import is a part of Rigscope, which starts it. To read a file: rigscope info FILE\n",
                   stderr);
        return 2;
    }
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);

    // Assimp recurses once for each level of a hierarchy.
    constexpr std::size_t stackBytes = std::size_t{256} << 20;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, rigscope::serve, nullptr) != 0) rigscope::serve(nullptr);
    return pthread_join(thread, nullptr);
}
