#include "widgets/document/clip_files.h"

#include "engine/core/text.h"
#include "widgets/text.h"

namespace rigscope {

namespace fs = std::filesystem;

int sourceIndexOf(const Editor& editor, const fs::path& file) {
    const std::vector<ClipSource>& sources = editor.character().sources;
    const auto found = std::ranges::find(sources, file, &ClipSource::file);
    return found == sources.end() ? 0 : static_cast<int>(found - sources.begin());
}

namespace {

void reportAdded(Editor& editor, const fs::path& first, const std::set<fs::path>& retargeted,
                 const std::vector<Notice::Choice>& choices) {
    const int source = sourceIndexOf(editor, first);
    if (source == 0) return;
    const ClipSource& added = editor.character().sources[source];
    const bool binds = added.report.quality != BindQuality::none;
    Notice notice{binds ? Severity::info : Severity::warning,
                  shown(fmt::format("Added {} from {}. {}.", counted(added.clipCount, "clip"),
                                    first.filename().string(), added.report.summary))};
    if (!retargeted.empty()) notice = retargetingNotice(editor, retargeted);
    std::ranges::copy(choices, std::back_inserter(notice.choices));
    editor.notices.post(notice);
    offerToClearArms(editor, retargeted);
    if (binds) editor.comparison.compareWith(source);
}

void bindByName(Editor& editor, const std::set<fs::path>& files) {
    const auto set = [&editor, files](bool retargets) {
        editor.document.edit(retargets ? "Retarget" : "Bind by Name", [&](Workspace& workspace) {
            for (ClipFile& clipFile : workspace.clipFiles)
                if (files.contains(clipFile.file)) clipFile.retargets = retargets;
        });
    };
    set(false);
    editor.notices.post({Severity::warning,
                         "This is how an engine that binds by name would play it.",
                         {{"Retarget", [set] { set(true); }}}});
}

} // namespace

Notice retargetingNotice(Editor& editor, const std::set<fs::path>& files) {
    Findings doubts;
    for (const ClipSource& source : editor.character().sources)
        if (files.contains(source.file) && doubts.empty()) doubts = source.retargetFindings;
    const fs::path& first = *files.begin();
    const QString text =
        files.size() == 1 ? QString("%1 is retargeted, since it was made for another rig.").arg(fileNameOf(first))
                          : QString("%1 files are retargeted, since they were made for another rig.").arg(files.size());
    return {doubts.empty() ? Severity::info : Severity::warning,
            doubts.empty() ? text : text + ' ' + shown(doubts.front().message),
            {{"Bind by Name", [&editor, files] { bindByName(editor, files); }},
             {"Adjust", [&editor, first] {
                  editor.comparison.show(sourceIndexOf(editor, first), Comparison::Aspect::retargeting);
              }}}};
}

void offerToClearArms(Editor& editor, const std::set<fs::path>& files) {
    constexpr float deepInBody = 0.04F;
    if (files.empty()) return;
    const ClipSource& source = editor.character().sources[sourceIndexOf(editor, *files.begin())];
    if (!source.retargeter || source.retargeter->method() != RetargetMethod::humanoid || source.clipCount == 0) return;
    const auto clear = [&editor, files] {
        editor.document.edit("Arms Clear", [&](Workspace& workspace) {
            for (ClipFile& clipFile : workspace.clipFiles)
                if (files.contains(clipFile.file)) clipFile.retargeting.options.armsClear = true;
        });
    };
    editor.searching.enqueue("Measuring", [&editor, clear, character = editor.document.scene().character,
                                           clip = source.firstClip](const Progress& /*progress*/) {
        return [&editor, clear, character, clip, depth = character->retargetQuality(clip).armsInBody] {
            if (depth < deepInBody || editor.character().authoredModel != character->authoredModel) return;
            editor.notices.post({.severity = Severity::warning,
                                 .text = shown(fmt::format("In '{}', the arms go through this character's body.",
                                                           character->clipTitle(clip))),
                                 .choices = {{"Keep Arms Clear", clear}},
                                 .addsToOthers = true});
        };
    });
}

void addAsClips(Editor& editor, const FileBatch& batch, const std::set<fs::path>& retargeted,
                const std::function<void()>& openInstead) {
    Document& document = editor.document;
    Paths files;
    for (const ModelPtr& model : batch.models) files.push_back(model->file);
    const std::size_t before = document.latestWorkspace().clipFiles.size();
    document.edit(
        "Add Clip Files",
        [&](Workspace& workspace) {
            workspace.addClipFiles(files);
            for (ClipFile& added : std::span(workspace.clipFiles).subspan(before))
                added.retargets = retargeted.contains(added.file);
        },
        batch.files);
    const Workspace& after = document.latestWorkspace();
    if (after.clipFiles.size() == before) return;
    std::vector<Notice::Choice> choices;
    if (openInstead)
        choices = {{"Open Instead", [&document, after, openInstead] {
                        if (document.latestWorkspace() == after) document.history().undo();
                        openInstead();
                    }}};
    document.whenShown([&editor, first = after.clipFiles[before].file, retargeted, choices] {
        reportAdded(editor, first, retargeted, choices);
    });
}

} // namespace rigscope
