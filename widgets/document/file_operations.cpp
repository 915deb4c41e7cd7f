#include "widgets/document/file_operations.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/io/file_kind.h"
#include "engine/scene/arrangement.h"
#include "engine/scene/workspace_file.h"
#include "widgets/text.h"

namespace fs = std::filesystem;

namespace rigscope {
namespace {

struct Batch {
    LoadedFiles files;
    std::vector<ModelPtr> models; ///< Those that loaded, in the order given.
    std::vector<Error> errors;
};

Batch loadBatch(const Paths& paths, ModelCache& cache, const Progress& progress) {
    Batch batch;
    Paths files;
    for (const fs::path& path : paths) {
        std::error_code ignored;
        const Result<Paths> found = is_directory(path, ignored) ? modelFilesIn(path) : Paths{path};
        if (!found) batch.errors.push_back(found.error());
        for (const fs::path& file : found.value_or(Paths())) files.push_back(absolutePath(file));
    }
    batch.files = loadFiles(files, cache, {}, progress);
    for (const fs::path& file : files) {
        if (const Result<ModelPtr>& model = batch.files.at(file))
            batch.models.push_back(*model);
        else
            batch.errors.push_back(model.error());
    }
    return batch;
}

void reportErrors(Editor& editor, const std::vector<Error>& errors) {
    if (errors.empty()) return;
    Error first = errors.front();
    if (errors.size() > 1)
        first.cause += fmt::format(". {} could not be opened either", counted(errors.size() - 1, "other file"));
    editor.reportError(first);
}

/// What is on screen is not all that the file holds, which should not wait for a look at the Problems list.
void reportImportWarnings(Editor& editor, Findings warnings) {
    std::erase_if(warnings, [](const Finding& warning) { return warning.severity == Severity::info; });
    if (warnings.empty()) return;
    editor.notices.post(
        {Severity::warning,
         shown(warnings.front().message +
               (warnings.size() > 1 ? fmt::format(" Problems lists {} more.", warnings.size() - 1) : ""))});
}

void reportArrangement(Editor& editor, const Arrangement& arranged) {
    QStringList lines;
    std::vector<Notice::Choice> choices;
    if (const Paths& pair = arranged.mirrored; !pair.empty() && editor.view.options().mode != Mode::compare) {
        lines << QString("%1 and %2 list left and right joints the other way round: an engine that binds by index, "
                         "such as raylib, mirrors the limbs.")
                     .arg(fileNameOf(pair[0]), fileNameOf(pair[1]));
        choices = {{"Show Me", [&editor, pair] { compareFiles(editor, pair[0], pair[1]); }}};
    }
    if (!arranged.leftOut.empty())
        lines << shown(fmt::format("Left out, having no skin and no clips: {}. Props go on bones in Attach mode.",
                                   quotedList(arranged.leftOut)));
    if (!lines.empty())
        editor.notices.post({choices.empty() ? Severity::info : Severity::warning, lines.join('\n'), choices});
}

QString titleFor(const char* verb, const Paths& paths) {
    return QString("%1 %2").arg(verb, paths.size() == 1 ? fileNameOf(paths[0]) : qs(counted(paths.size(), "file")));
}

/// Loads the files, and calls `use` on the UI thread if any could be.
void withModels(Editor& editor, const char* verb, const Paths& paths, const std::function<void(const Batch&)>& use) {
    editor.loading.start(titleFor(verb, paths), [&editor, paths, use](const Progress& progress) {
        return [&editor, use, batch = loadBatch(paths, editor.cache, progress)] {
            if (!batch.models.empty()) use(batch);
            for (const ModelPtr& model : batch.models) reportImportWarnings(editor, model->warnings);
            reportErrors(editor, batch.errors);
        };
    });
}

void addAsClips(Editor& editor, const Batch& batch, std::vector<Notice::Choice> choices = {}) {
    const std::size_t before = editor.character().sources.size();
    editor.document.edit(
        "Add Clip Files",
        [&](Workspace& workspace) {
            for (const ModelPtr& model : batch.models) workspace.addClipFile(model->file);
        },
        batch.files);
    const std::vector<ClipSource>& sources = editor.character().sources;
    if (sources.size() == before) return;
    const ClipSource& added = sources[before];
    const bool binds = added.report.quality != BindQuality::none;
    editor.notices.post({binds ? Severity::info : Severity::warning,
                         shown(fmt::format("Added {} from {}. {}.", counted(added.clipCount, "clip"),
                                           added.file.filename().string(), added.report.summary)),
                         std::move(choices)});
    if (binds) editor.comparison.compareWith(static_cast<int>(before));
}

void show(Editor& editor, const Scene& scene, const fs::path& file, const OpenOptions& options,
          const std::function<void()>& report) {
    options.confirm([&editor, scene, file, then = options.then, report] {
        editor.document.reset(scene, file);
        if (then) then();
        reportImportWarnings(editor, scene.importWarnings());
        report();
    });
}

void openWorkspace(Editor& editor, const fs::path& file, const OpenOptions& options) {
    editor.loading.start(
        titleFor("Opening", {file}), [&editor, file, options](const Progress& progress) -> std::function<void()> {
            const Result<Workspace> workspace = readWorkspace(file);
            if (!workspace) return [&editor, error = workspace.error()] { editor.reportError(error); };
            return [&editor, file, options,
                    scene = Scene{*workspace, loadFiles(workspace->files(), editor.cache, {}, progress)}] {
                show(editor, scene, absolutePath(file), options, [] {});
            };
        });
}

} // namespace

void openFiles(Editor& editor, const Paths& paths, const OpenOptions& options) {
    if (const auto workspace = std::ranges::find_if(paths, isWorkspaceFile); workspace != paths.end()) {
        openWorkspace(editor, *workspace, options);
        return;
    }
    editor.loading.start(
        titleFor("Opening", paths),
        [&editor, paths, options, open = editor.document.scene()](const Progress& progress) -> std::function<void()> {
            const Batch batch = loadBatch(paths, editor.cache, progress);
            if (batch.models.empty()) return [&editor, batch] { reportErrors(editor, batch.errors); };
            if (options.mayAddAsClips && areClipsFor(*open.character, batch.models))
                return [&editor, batch, paths, options] {
                    addAsClips(editor, batch, {{"Open Instead", [&editor, paths, options] {
                                                    if (editor.document.history().undoText() == "Add Clip Files")
                                                        editor.document.history().undo();
                                                    openFiles(editor, paths, {options.confirm});
                                                }}});
                    reportErrors(editor, batch.errors);
                };
            const Arrangement arranged = arrangeFiles(batch.models);
            return [&editor, options, errors = batch.errors, arranged,
                    scene = Scene().with(arranged.workspace, batch.files)] {
                show(editor, scene, {}, options, [&editor, errors, arranged] {
                    reportArrangement(editor, arranged);
                    reportErrors(editor, errors);
                });
            };
        });
}

void addClipFiles(Editor& editor, const Paths& paths) {
    withModels(editor, "Adding", paths, [&editor](const Batch& batch) { addAsClips(editor, batch); });
}

void attachProps(Editor& editor, const Paths& files, const std::string& bone) {
    withModels(editor, "Attaching", files, [&editor, bone](const Batch& batch) {
        editor.document.edit(
            "Attach Prop",
            [&](Workspace& workspace) {
                for (const ModelPtr& model : batch.models) workspace.attachments.push_back({bone, model->file});
            },
            batch.files);
        editor.selection.selectAttachment(static_cast<int>(editor.workspace().attachments.size()) - 1);
        editor.view.set(&ViewOptions::mode, Mode::attach);
    });
}

void replaceProp(Editor& editor, int attachment, const fs::path& file) {
    withModels(editor, "Attaching", {file}, [&editor, attachment](const Batch& batch) {
        editor.document.edit(
            "Change Prop",
            [&](Workspace& workspace) {
                if (attachment < std::ssize(workspace.attachments))
                    workspace.attachments[attachment].file = batch.models[0]->file;
            },
            batch.files);
    });
}

void relinkFile(Editor& editor, const fs::path& missing, const fs::path& found) {
    std::map<fs::path, fs::path> moves = {{missing, absolutePath(found)}};
    for (const fs::path& file : editor.workspace().files()) {
        std::error_code ignored;
        for (const fs::path& guess : {found.parent_path() / file.lexically_relative(missing.parent_path()),
                                      found.parent_path() / file.filename()})
            if (!exists(file, ignored) && exists(guess, ignored)) moves.emplace(file, absolutePath(guess));
    }
    Paths targets;
    for (const auto& [from, to] : moves) targets.push_back(to);
    withModels(editor, "Relinking", targets, [&editor, moves](const Batch& batch) {
        editor.document.edit(
            "Relink",
            [&](Workspace& workspace) {
                for (const auto& [from, to] : moves)
                    if (modelOf(batch.files, to)) workspace.relink(from, to);
            },
            batch.files);
    });
}

void switchCharacter(Editor& editor, int source) {
    const fs::path file = editor.character().sources[source].file;
    editor.document.edit("Switch Character", [&](Workspace& workspace) { workspace.switchCharacter(file); });
}

void compareFiles(Editor& editor, const fs::path& first, const fs::path& second) {
    const auto sourceOf = [&editor](const fs::path& file) {
        const std::vector<ClipSource>& sources = editor.character().sources;
        const auto found = std::ranges::find(sources, file, &ClipSource::file);
        return found == sources.end() ? 0 : static_cast<int>(found - sources.begin());
    };
    switchCharacter(editor, sourceOf(first));
    if (const int other = sourceOf(second); other > 0) editor.comparison.compareWith(other);
    editor.view.set(&ViewOptions::mode, Mode::compare);
}

} // namespace rigscope
