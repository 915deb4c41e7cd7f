#include "app/command_renderer.h"
#include "app/commands/commands.h"
#include "app/output.h"
#include "app/report/engine_table.h"
#include "app/report/html_report.h"
#include "app/report/junit.h"
#include "engine/core/bone_list.h"
#include "engine/core/files.h"
#include "engine/core/parallel.h"
#include "engine/core/system.h"
#include "engine/core/text.h"
#include "engine/io/file_kind.h"
#include "engine/scene/scene_check.h"
#include "engine/scene/scene_report.h"
#include "engine/workspace/workspace_file.h"

#include <atomic>
#include <set>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

/// A folder that cannot be searched comes with its finding already.
std::vector<CheckedFile> listFiles(const std::vector<std::string>& paths) {
    std::vector<CheckedFile> files;
    std::set<fs::path> seen;
    for (const fs::path& path : utf8Paths(paths)) {
        std::error_code ignored;
        const Result<std::vector<fs::path>> found =
            is_directory(path, ignored) ? modelFilesIn(path, workspaceExtension) : std::vector{path};
        if (!found) files.push_back({path, {unreadableFinding(found.error())}});
        for (const fs::path& file : found.value_or(std::vector<fs::path>()))
            if (seen.insert(absolutePath(file)).second) files.push_back({file});
    }
    return files;
}

class Checker {
public:
    explicit Checker(const CheckArguments& arguments) : arguments_(arguments), bones_(arguments.bones) {}

    /// Finds fault with the options before any file is read.
    Result<> prepare() {
        if (const fs::path report = utf8Path(arguments_.html.value_or("")); !report.empty()) {
            // So that `check --html hero.glb` cannot write over the model.
            if (extensionOf(report) != ".html" && extensionOf(report) != ".htm")
                return failIn(report, "the file for --html must end in .html");
        } else if (arguments_.html && (arguments_.json || arguments_.junit)) {
            return fail("with --json or --junit, --html needs a file to write to");
        }
        for (const std::string& file : arguments_.boneFiles) {
            const Result<std::string> text = readFile(utf8Path(file), limits::boneListBytes);
            if (!text) return errorOf(text);
            const std::vector<std::string> names = parseBoneList(*text);
            if (names.empty()) return failIn(utf8Path(file), "it lists no bone names");
            bones_.insert(bones_.end(), names.begin(), names.end());
        }
        // Held for the whole run, so that the cache reads each clip file once.
        std::vector<fs::path> shared = utf8Paths(arguments_.clipFiles);
        std::ranges::move(utf8Paths(arguments_.retarget.files), back_inserter(shared));
        clipFiles_ = loadFiles(shared, cache_, {TextureLoad::none});
        Workspace trial;
        if (Result<> usable = arguments_.retarget.applyTo(trial, 0); !usable) return usable;
        return arguments_.judging.applyTo(trial, profiles_);
    }

    void checkAll(std::vector<CheckedFile>& files) {
        const bool showProgress = files.size() > 1 && errorsGoToTerminal();
        std::atomic<std::size_t> done = 0;
        parallelFor(files.size(), [&](std::size_t index) {
            if (files[index].findings.empty()) check(files[index]);
            if (showProgress) fmt::print(stderr, "\rChecked {} of {} files", ++done, files.size());
        });
        if (showProgress) fmt::print(stderr, "\r\x1b[K");
    }

private:
    void check(CheckedFile& checked) {
        Result<Workspace> workspace =
            SceneArguments{checked.file.string(), arguments_.clipFiles, arguments_.skin, arguments_.retarget}
                .workspace();
        if (const Result<> usable =
                workspace.and_then([&](Workspace& opened) { return arguments_.judging.applyTo(opened, profiles_); });
            !usable) {
            checked.findings = {unreadableFinding(usable.error())};
            return;
        }
        workspace->requiredBones.insert(workspace->requiredBones.end(), bones_.begin(), bones_.end());
        const Scene scene{*workspace, loadMissing(*workspace, {}, cache_)};
        SceneReport report = reportScene(scene, profiles_);
        if (const Result<> skin = checkSkin(scene); !skin && scene.loadErrors().empty()) {
            report.findings = {unreadableFinding(skin.error())};
            report.findings[0].fix = "Choose a skin that it has.";
        }
        checked.take(scene, std::move(report.findings), std::move(report.engines));
        if (arguments_.html)
            checked.workspace = std::move(*workspace);
        else
            for (Finding& finding : checked.findings) finding.vertices = std::vector<VertexSet>();
    }

    const CheckArguments& arguments_;
    std::vector<std::string> bones_;
    EngineProfiles profiles_{userProfileFolder()};
    ModelCache cache_{/*sparseMorphs=*/true};
    LoadedFiles clipFiles_;
};

/// A clip file that several characters share has its own findings listed once.
Findings distinctFindings(const std::vector<CheckedFile>& files) {
    Findings all;
    std::set<std::pair<fs::path, std::string>> seen;
    for (const CheckedFile& checked : files)
        for (const Finding& finding : checked.findings)
            if (seen.emplace(finding.file, finding.message).second) all.push_back(finding);
    return all;
}

} // namespace

int runCheck(const CheckArguments& arguments) {
    Checker checker(arguments);
    if (const Result<> ready = checker.prepare(); !ready) return reportError(ready.error());
    std::vector<CheckedFile> files = listFiles(arguments.paths);
    checker.checkAll(files);

    const Findings findings = distinctFindings(files);
    std::size_t muted = 0;
    for (const CheckedFile& checked : files) muted += checked.muted;
    if (arguments.html == "") {
        fmt::print("{}", formatHtmlReport(files, createCommandRenderer));
    } else if (arguments.junit) {
        fmt::print("{}", formatJunit(files, arguments.judging.failOn));
    } else if (arguments.json) {
        printJson({{"files_checked", files.size()},
                   {"muted", muted},
                   {"findings", findingsJson(findings)},
                   {"engines", verdictsJson(files)}});
    } else {
        printFindings(findings);
        printVerdicts(files);
        printLine("Checked {}: {}{}", counted(files.size(), "file"), tally(findings),
                  muted > 0 ? fmt::format(", {} muted", muted) : "");
    }
    int exitCode = arguments.judging.exitCodeFor(findings);
    for (const Finding& finding : findings)
        if (finding.id == "unreadable-file" || finding.id == "retarget-failed")
            exitCode = reportError({finding.message, finding.file});
    if (arguments.html && !arguments.html->empty())
        if (const Result<> written =
                writeFileAtomically(utf8Path(*arguments.html), formatHtmlReport(files, createCommandRenderer));
            !written)
            return reportError(written.error());
    return exitCode;
}

} // namespace rigscope
