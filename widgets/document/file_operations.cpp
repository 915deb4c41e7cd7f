#include "widgets/document/file_operations.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/scene/arrangement.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/document/clip_files.h"
#include "widgets/document/my_engines.h"
#include "widgets/text.h"

namespace fs = std::filesystem;

namespace rigscope {
namespace {

void reportArrangement(Editor& editor, const Arrangement& arranged) {
    QStringList lines;
    std::vector<Notice::Choice> choices;
    if (const Paths& pair = arranged.mirrored; !pair.empty() && !editor.view.options().mode.judgesClips) {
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

void show(Editor& editor, const Scene& scene, const fs::path& file, const OpenOptions& options,
          const std::function<void()>& report) {
    // Files that were dropped after these wait for the answer, since they may be meant for them.
    options.confirm([&editor, scene, file, then = options.then, report, hold = editor.loading.hold()] {
        editor.document.reset(scene, file);
        if (then) then();
        reportImportWarnings(editor, scene.importWarnings());
        report();
    });
}

BackgroundTask::Job workspaceJob(Editor& editor, const fs::path& file, const OpenOptions& options) {
    return [&editor, file, options](const Progress& progress) -> std::function<void()> {
        // From before it is read, so that a change during a long load is not missed.
        OpenOptions noting = options;
        noting.then = [&editor, then = options.then, text = readFile(file).value_or("")] {
            editor.document.setSavedText(text);
            if (then) then();
        };
        const Result<Workspace> workspace = readWorkspace(file);
        if (!workspace) return [&editor, error = workspace.error()] { editor.reportError(error); };
        return [&editor, file, noting,
                scene = Scene{*workspace, loadMissing(*workspace, {}, editor.cache, {}, progress)}] {
            show(editor, scene, absolutePath(file), noting, [] {});
        };
    };
}

/// Whoever opens a take with a character wants to see the take, not the character's own idle.
Scene playingRetargeted(Scene scene) {
    const Character& character = *scene.character;
    const auto retargeted = std::ranges::find_if(
        character.sources, [](const ClipSource& source) { return source.retargeter && source.clipCount > 0; });
    if (retargeted != character.sources.end() && character.sourceOf(character.defaultClip().value_or(0)) == 0)
        scene.workspace.clip = character.refOf(retargeted->firstClip);
    return scene;
}

BackgroundTask::Job modelsJob(Editor& editor, const Paths& paths, const OpenOptions& options) {
    std::vector<std::string> engines = myEngines().value_or(std::vector<std::string>());
    std::erase_if(engines, [&](const std::string& name) { return !editor.profiles.find(name); });
    return [&editor, paths, options, engines,
            open = editor.document.scene().character](const Progress& progress) -> std::function<void()> {
        // Of several files only one is drawn, and which is not known yet.
        std::error_code ignored;
        const bool isOneFile = paths.size() == 1 && !is_directory(paths[0], ignored);
        const FileBatch batch =
            loadBatch(paths, isOneFile ? TextureLoad::all : TextureLoad::none, editor.cache, progress);
        if (batch.models.empty()) return [&editor, batch] { reportErrors(editor, batch.errors); };
        if (options.mayAddAsClips && areClipsFor(*open, batch.models))
            return [&editor, batch, paths, options, retargeted = filesToRetarget(open->authoredModel, batch.models)] {
                addAsClips(editor, batch, retargeted,
                           [&editor, paths, options] { openFiles(editor, paths, {options.confirm}); });
                reportTrouble(editor, batch);
            };
        Arrangement arranged = arrangeFiles(batch.models);
        arranged.workspace.engines = engines;
        const std::set<fs::path> retargeted =
            filesToRetarget(modelOf(batch.files, arranged.workspace.character), batch.models);
        for (ClipFile& clipFile : arranged.workspace.clipFiles) clipFile.retargets = retargeted.contains(clipFile.file);
        LoadedFiles files = loadMissing(arranged.workspace, batch.files, editor.cache, {}, {progress.stop});
        files.insert(batch.files.begin(), batch.files.end());
        return [&editor, options, errors = batch.errors, arranged, retargeted,
                scene = playingRetargeted(Scene().with(arranged.workspace, files))] {
            show(editor, scene, {}, options, [&editor, errors, arranged, retargeted] {
                if (!retargeted.empty()) editor.notices.post(retargetingNotice(editor, retargeted));
                offerToClearArms(editor, retargeted);
                reportArrangement(editor, arranged);
                reportErrors(editor, errors);
            });
        };
    };
}

} // namespace

void openFiles(Editor& editor, const Paths& paths, const OpenOptions& options) {
    const auto workspace = std::ranges::find_if(paths, isWorkspaceFile);
    const Paths opened = workspace == paths.end() ? paths : Paths{*workspace};
    const auto prepare = [&editor, opened, options, isWorkspace = workspace != paths.end()] {
        return isWorkspace ? workspaceJob(editor, opened[0], options) : modelsJob(editor, opened, options);
    };
    if (options.isBrowsing)
        editor.loading.start(titleFor("Opening", opened), prepare());
    else
        editor.loading.enqueue(titleFor("Opening", opened), prepare);
}

void addClipFiles(Editor& editor, const Paths& paths) {
    editor.loading.enqueue(titleFor("Adding", paths), [&editor, paths] {
        return [&editor, paths, character = editor.character().authoredModel](const Progress& progress) {
            const FileBatch batch = loadBatch(paths, TextureLoad::none, editor.cache, progress);
            return [&editor, batch, retargeted = filesToRetarget(character, batch.models)] {
                addAsClips(editor, batch, retargeted);
                reportTrouble(editor, batch);
            };
        };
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
    withModels(editor, "Relinking", targets, TextureLoad::none, [&editor, moves](const FileBatch& batch) {
        editor.document.edit(
            "Relink",
            [&](Workspace& workspace) {
                for (const auto& [from, to] : moves)
                    if (modelOf(batch.files, to)) workspace.relink(from, to);
            },
            batch.files);
    });
}

void switchCharacter(Editor& editor, const fs::path& file) {
    editor.document.edit("Switch Character", [&](Workspace& workspace) { workspace.switchCharacter(file); });
}

void compareFiles(Editor& editor, const fs::path& first, const fs::path& second) {
    if (std::ranges::count(editor.workspace().clipFiles, first, &ClipFile::file) > 0) switchCharacter(editor, first);
    editor.document.whenShown([&editor, second] { editor.comparison.show(sourceIndexOf(editor, second)); });
}

} // namespace rigscope
