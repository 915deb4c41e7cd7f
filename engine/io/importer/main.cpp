#include "engine/core/limits.h"
#include "engine/core/parent_process.h"
#include "engine/io/importer/jobs.h"

#include <cstdio>

namespace rigscope {
namespace {

/// Returns the limit in bytes.
std::size_t limitMemory(std::size_t requestBytes) {
    const std::size_t bytes =
        std::min(limits::importMemory + limits::importMemoryPerByte * requestBytes, limits::importMemoryAtMost);
#ifndef RIGSCOPE_SANITIZE // The sanitizers reserve terabytes of addresses.
    limitOwnMemory(bytes);
#endif
    return bytes;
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

} // namespace
} // namespace rigscope

int main() {
    rigscope::answerParent(rigscope::replyTo);
    std::fputs("rigscope-import is a part of Rigscope, which starts it. To read a file: rigscope info FILE\n", stderr);
    return 2;
}
