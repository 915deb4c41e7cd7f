#include "app/commands/commands.h"
#include "app/output.h"
#include "app/terminal_progress.h"
#include "engine/core/files.h"
#include "engine/core/name_suggestions.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/io/file_kind.h"
#include "engine/scene/edit_distance.h"
#include "engine/scene/fixed_glb.h"
#include "engine/scene/scene_check.h"
#include "engine/workspace/workspace_file.h"

#include <mutex>
#include <set>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

struct FixJob {
    fs::path input;
    fs::path output;
    Result<FixedGlb> result = cancelled(); ///< Without the bytes, so that a folder takes no more memory than a file.
};

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path real = weakly_canonical(absolutePath(path), error);
    return error ? absolutePath(path) : real;
}

/// Each file goes to the same place under the output folder. Two of one stem keep their extensions in their names.
Result<std::vector<FixJob>> jobsInFolder(const fs::path& folder, const fs::path& output) {
    if (std::error_code ignored; exists(output, ignored) && !is_directory(output, ignored))
        return failIn(output, "for a folder, the output must be a folder too");
    if (isSameFile(folder, output))
        return failIn(output, "this is the input folder, whose files are never overwritten. Choose another");
    Result<std::vector<fs::path>> files = modelFilesIn(folder, workspaceExtension);
    if (!files) return errorOf(files);
    const auto isUnder = [](const fs::path& file, const fs::path& above) { return liesIn(resolved(file), above); };
    // What an earlier run wrote inside the folder is no input.
    if (isUnder(output, resolved(folder)))
        std::erase_if(*files, [&, written = resolved(output)](const fs::path& file) { return isUnder(file, written); });
    std::map<std::string, int> uses;
    const auto stemOf = [&](const fs::path& file) {
        return file.lexically_relative(folder).replace_extension().string();
    };
    for (const fs::path& file : *files) ++uses[lowerCase(stemOf(file))];
    std::vector<FixJob> jobs;
    std::set<std::string> taken;
    for (const fs::path& file : *files) {
        std::string stem = stemOf(file);
        if (uses[lowerCase(stem)] > 1 && extensionOf(file) != ".glb") stem += "_" + extensionOf(file).substr(1);
        while (!taken.insert(lowerCase(stem)).second) stem += "_";
        jobs.push_back({file, output / utf8Path(stem + ".glb")});
    }
    return jobs;
}

class Fixer {
public:
    explicit Fixer(const FixArguments& arguments)
        : arguments_(arguments), request_{{arguments.also.begin(), arguments.also.end()}} {}

    /// Finds fault with the options before any file is read.
    Result<std::vector<FixJob>> plan(bool isFolder) {
        const std::vector<std::string> ids = fixableIds();
        for (const std::string& id : arguments_.also)
            if (std::ranges::count(ids, id) == 0)
                return fail("--also: no finding '{}' has a fix. The nearest: {}", id,
                            quotedList(NameSuggester(ids).nearest(id)));
        if (arguments_.output.empty() && !arguments_.dryRun) return fail("--output is required. See --help");
        Workspace trial;
        if (const Result<> usable = arguments_.judging.applyTo(trial, profiles_); !usable) return errorOf(usable);
        const fs::path input = utf8Path(arguments_.scene.file);
        const fs::path output =
            arguments_.output.empty() ? utf8Path(isFolder ? "fixed" : "fixed.glb") : utf8Path(arguments_.output);
        if (!isFolder) return std::vector<FixJob>{{input, output}};
        Result<std::vector<FixJob>> jobs = jobsInFolder(input, output);
        for (const FixJob& job : jobs.value_or(std::vector<FixJob>())) inputs_.insert(resolved(job.input));
        return jobs;
    }

    Result<FixedGlb> fix(const FixJob& job, bool isInFolder) const {
        SceneArguments source = arguments_.scene;
        source.file = job.input.string();
        Result<Scene> scene = source.load(TextureLoad::none);
        if (!scene) return errorOf(scene);
        if (inputs_.contains(resolved(job.output)))
            return failIn(job.output, "this is one of the input files, which are never overwritten");
        const Result<> usable = checkNotAnInput(*scene, job.output).and_then([&] {
            return arguments_.judging.applyTo(scene->workspace, profiles_);
        });
        if (!usable) return errorOf(usable);
        if (extensionOf(job.output) != ".glb" && extensionOf(job.output) != ".vrm")
            return failIn(job.output, "fix writes GLB, so the name must end in .glb, or .vrm for an avatar");
        std::ranges::copy(arguments_.bones, back_inserter(scene->workspace.requiredBones));

        Result<FixedGlb> fixed = fixIntoGlb(*scene, profiles_, request_, job.output);
        if (!fixed) return fixed;
        const std::string bytes = std::move(fixed->bytes);
        if (arguments_.dryRun) return fixed;
        // A folder that cannot be made shows as a file that cannot be written.
        if (std::error_code ignored; isInFolder) create_directories(job.output.parent_path(), ignored);
        return writeFileAtomically(job.output, bytes).and_then([&] { return std::move(fixed); });
    }

private:
    const FixArguments& arguments_;
    FixRequest request_;
    EngineProfiles profiles_{userProfileFolder()};
    std::set<fs::path> inputs_;
};

Findings findingsOf(const FixJob& job) {
    return job.result ? job.result->findings : Findings{unreadableFinding(job.result.error())};
}

Json appliedJson(const FixJob& job) {
    Json list = Json::array();
    for (const AppliedFix& fix : job.result ? job.result->applied : std::vector<AppliedFix>())
        list.push_back({{"id", fix.id},
                        {"file", shownPath(absolutePath(job.input)).string()},
                        {"message", fix.message},
                        {"distance", fix.distance}});
    return list;
}

void printFixJson(const FixArguments& arguments, std::span<const FixJob> jobs, const Findings& findings) {
    Json applied = Json::array();
    Json files = Json::array();
    for (const FixJob& job : jobs) {
        for (Json& fix : appliedJson(job)) applied.push_back(std::move(fix));
        files.push_back({{"input", job.input.string()}, {"output", job.result ? Json(job.output.string()) : Json()}});
    }
    printJson({{"output", arguments.output},
               {"dry_run", arguments.dryRun},
               {"files", files},
               {"applied", applied},
               {"findings", findingsJson(findings)}});
}

void printFixText(const FixArguments& arguments, const FixJob& job) {
    for (const AppliedFix& fix : job.result->applied)
        printLine("{}: fixed: {}; {} [{}]", job.input.string(), fix.message, describeDistance(fix.distance), fix.id);
    printFindings(job.result->findings);
    const std::size_t count = job.result->applied.size();
    printLine("{} {} with {} {}: {} left", arguments.dryRun ? "Would write" : "Wrote",
              arguments.output.empty() ? "a GLB" : job.output.string(), count, count == 1 ? "fix" : "fixes",
              tally(job.result->findings));
}

} // namespace

int runFix(const FixArguments& arguments) {
    std::error_code ignored;
    const bool isFolder = fs::is_directory(utf8Path(arguments.scene.file), ignored);
    Fixer fixer(arguments);
    Result<std::vector<FixJob>> jobs = fixer.plan(isFolder);
    if (!jobs) return reportError(jobs.error());
    if (isFolder) {
        TerminalProgress terminal("Fixing");
        const Progress progress = terminal.progress();
        std::mutex mutex;
        std::size_t done = 0;
        parallelFor(jobs->size(), [&](std::size_t index) {
            FixJob& job = (*jobs)[index];
            job.result = progress.stop.stop_requested() ? cancelled(job.input) : fixer.fix(job, true);
            const std::scoped_lock lock(mutex);
            std::ignore = progress.proceed(static_cast<float>(++done) / static_cast<float>(jobs->size()));
        });
    } else {
        jobs->front().result = fixer.fix(jobs->front(), false);
        if (!jobs->front().result) return reportError(jobs->front().result.error());
    }

    Findings findings;
    for (const FixJob& job : *jobs) std::ranges::move(findingsOf(job), back_inserter(findings));
    if (arguments.json) printFixJson(arguments, *jobs, findings);
    int exitCode = arguments.judging.exitCodeFor(findings);
    for (const FixJob& job : *jobs) {
        if (!job.result) exitCode = reportError(job.result.error());
        if (job.result && !arguments.json) printFixText(arguments, job);
    }
    if (isFolder && !arguments.json)
        printLine("{} {} of {}: {} left", arguments.dryRun ? "Would fix" : "Fixed",
                  std::ranges::count_if(*jobs, [](const FixJob& job) { return job.result.has_value(); }),
                  counted(jobs->size(), "file"), tally(findings));
    return exitCode;
}

} // namespace rigscope
