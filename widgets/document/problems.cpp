#include "widgets/document/problems.h"

namespace rigscope {
namespace {

auto mutesOf(const Workspace& workspace) {
    return std::tie(workspace.muted, workspace.mutedKinds);
}

/// Dragging a grip or hiding a mesh changes no finding.
bool checksAlike(const Scene& a, const Scene& b) {
    const auto socket = [](const Attachment& attachment) {
        return std::tie(attachment.bone, attachment.file, attachment.name);
    };
    const auto settings = [](const Workspace& workspace) {
        return std::tie(workspace.requiredBones, workspace.engines, workspace.thresholds, workspace.budget);
    };
    const auto model = [](const auto& file) { return file.second.value_or(nullptr); };
    // A mute can hold for what an engine is measured to do, which is then left out.
    if (!a.workspace.engines.empty() && mutesOf(a.workspace) != mutesOf(b.workspace)) return false;
    return a.character == b.character && settings(a.workspace) == settings(b.workspace) &&
           std::ranges::equal(a.files, b.files, {}, model, model) &&
           std::ranges::equal(a.workspace.attachments, b.workspace.attachments, {}, socket, socket);
}

} // namespace

Problems::Problems(const Document& document, const EngineProfiles& profiles, Notices& notices)
    : document_(document), profiles_(profiles), task_(notices) {
    connect(&document, &Document::changed, this, &Problems::check);
}

void Problems::check() {
    if (!checksAlike(checked_, document_.scene())) {
        // Findings point at vertices of the model that they were made for.
        if (checked_.character->authoredModel != document_.character().authoredModel) report_ = {};
        if (CharacterChange(*checked_.character, document_.character()).meshes)
            for (Finding& finding : report_.findings) finding.vertices.clear();
        checked_ = document_.scene();
        task_.start("Checking", [this, scene = checked_](const Progress& progress) {
            return [this, character = scene.character, found = reportScene(scene, profiles_, progress)] {
                report_ = found;
                judged_ = character;
                emit changed();
            };
        });
    } else if (mutesOf(std::exchange(checked_.workspace, document_.workspace())) == mutesOf(document_.workspace())) {
        return;
    }
    emit changed();
}

Findings Problems::unmuted() const {
    Findings open = findings();
    std::erase_if(open, [this](const Finding& finding) { return document_.workspace().isMuted(finding); });
    return open;
}

} // namespace rigscope
