#include "widgets/panels/go_to_finding.h"

#include "engine/edit/rename_bones.h"

namespace rigscope {

void goToFinding(Editor& editor, const Finding& finding) {
    const Character& character = editor.character();
    std::optional<int> node;
    for (const ClipSource& source : character.sources) {
        // A clip file's finding names its own bone, which may be bound to one of another name.
        const std::optional<int> own =
            source.model && source.file == finding.file ? source.model->skeleton.find(finding.bone) : std::nullopt;
        if (const int bound =
                own ? matchNames(character.skeleton(), source.model->skeleton, source.boneMap)[*own].node : noNode;
            bound != noNode)
            node = bound;
    }
    if (!node) node = findLabelled(character.skeleton(), finding.bone);
    editor.selection.selectNode(
        node || finding.suggestions.empty() ? node : character.skeleton().find(finding.suggestions.front()));
    editor.selection.lightVertices(finding.vertices);
    if (!finding.engine.empty())
        editor.view.set(&ViewOptions::previewEngine,
                        engineAsChosen(editor.workspace(), editor.profiles, finding.engine));
    // Joints in another order show only side by side.
    if (const auto source = std::ranges::find(character.sources, finding.file, &ClipSource::file);
        finding.id == "joint-order" && source != character.sources.end()) {
        editor.comparison.show(static_cast<int>(source - character.sources.begin()));
    }
    if (finding.id == "doubtful-role" || finding.id == "retarget-failed") {
        const auto source = std::ranges::find_if(character.sources, [&](const ClipSource& file) {
            return std::ranges::count(file.retargetFindings, finding) > 0;
        });
        if (source != character.sources.end())
            editor.comparison.show(static_cast<int>(source - character.sources.begin()),
                                   Comparison::Aspect::retargeting);
    }
    const std::optional<int> clip = character.clipOf(finding);
    if (!clip) return;
    editor.view.set(&ViewOptions::pose, PoseKind::animated);
    editor.playback.selectClip(*clip);
    if (!finding.time) return;
    editor.playback.pauseAt(*finding.time);
}

} // namespace rigscope
