#include "engine/io/process/ask_importer.h"

#include "engine/core/child_process.h"
#include "engine/core/files.h"
#include "engine/core/limits.h"
#include "engine/core/system.h"

#include <chrono>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

fs::path importerProgram(const LoadOptions& options) {
    if (!options.importer.empty()) return options.importer;
    std::error_code ignored;
    const fs::path libexec = ownProgram().parent_path().parent_path() / "libexec";
    const fs::path installed = utf8Path(RIGSCOPE_INSTALLED_IMPORTER);
    for (const fs::path& program :
         {libexec / installed.filename(), libexec / "rigscope" / installed.filename(), installed})
        if (program.is_absolute() && fs::is_regular_file(program, ignored)) return program;
    refuse("reading it takes the program rigscope-import, which is in neither {} nor {}. Install Rigscope again",
           libexec.string(), installed.parent_path().string());
}

} // namespace

std::string runImporter(std::string_view request, const LoadOptions& options, const Progress& progress) {
    const auto mebibytes = static_cast<int>(request.size() >> 20);
    const int seconds = options.importSeconds > 0 ? options.importSeconds
                                                  : limits::importSeconds + mebibytes * limits::importSecondsPerMiB;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
    const auto keepWaiting = [&] {
        advanceOrCancel({progress.stop}, 0);
        if (std::chrono::steady_clock::now() > deadline)
            refuse("the importer was stopped at the limit of {} s. The file is probably damaged: export it again",
                   seconds);
    };

    advanceOrCancel(progress, 0.25F);
    const std::string program = importerProgram(options).string();
    ChildProcess child;
    if (const std::error_code error = child.start({program}))
        refuse("the importer {} cannot be started: {}", program, error.message());
    std::string reply;
    while (child.exchange(request, reply)) {
        keepWaiting();
        if (reply.size() > limits::decodedBytes)
            refuse("the file's data is over the limit of {} GiB", limits::decodedBytes >> 30);
    }
    std::optional<int> status;
    while (!(status = child.exitStatus())) keepWaiting();
    if (*status != 0)
        refuse("the importer crashed on it ({}). The file is probably damaged: export it again",
               ChildProcess::describe(*status));
    return reply;
}

} // namespace rigscope
