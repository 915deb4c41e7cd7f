#include "engine/scene/export_summary.h"

#include "engine/core/text.h"
#include "engine/model/storage.h"

#include <algorithm>

namespace rigscope {

std::vector<std::string> workspaceOnlyParts(const Workspace& workspace, const ExportOptions& options) {
    std::vector<std::string> left;
    const auto count = [&](const auto& holds) {
        return static_cast<std::size_t>(std::ranges::count_if(workspace.attachments, holds));
    };
    if (const std::size_t props = count([](const Attachment& one) { return !one.file.empty(); });
        props > 0 && !options.setup.includesProps())
        left.push_back(counted(props, "prop"));
    if (count([](const Attachment& one) { return one.file.empty() && one.name.empty(); }) > 0)
        left.emplace_back("attachments with neither a name nor a prop");
    if (workspace.placement != Transform()) left.emplace_back("the character's placement");
    if (!workspace.hiddenMeshes.empty() && !options.setup.visibleOnly && !options.setup.animationOnly)
        left.emplace_back("mesh visibility (hidden meshes are exported too)");
    if (!workspace.morphWeights.empty()) left.emplace_back("morph weights set by hand");
    if (!workspace.expressions.empty() || workspace.gaze) left.emplace_back("expressions and gaze set by hand");
    if (!workspace.posedBones.empty()) left.emplace_back("bones posed by hand");
    if (workspace.lookAt) left.emplace_back("what the head looks at");
    if (!workspace.events.empty()) left.emplace_back("events, which are exported as JSON");
    return left;
}

ExportSummary summarizeExport(const Scene& scene, const ExportOptions& options) {
    const Character& character = *scene.character;
    const Workspace& workspace = scene.workspace;
    ExportSummary summary;
    const auto list = [](std::vector<std::string>& phrases, std::size_t count, std::string_view one,
                         std::string_view many = {}) {
        if (count > 0)
            phrases.push_back(count == 1 || many.empty() ? counted(count, one) : fmt::format("{} {}", count, many));
    };
    const auto countOf = [](const auto& items, const auto& holds) {
        return static_cast<std::size_t>(std::ranges::count_if(items, holds));
    };
    const std::size_t meshesLeftOut = countOf(character.meshNames, [&](const std::string& name) {
        return options.setup.leavesOut(workspace.hiddenMeshes.contains(name));
    });
    const auto allClips = static_cast<std::size_t>(character.clips.size());
    const std::size_t clips = options.clips ? options.clips->size() : allClips;
    std::size_t edits = countOf(character.modelRecipe, [](const ModelEdit& edit) { return !edit.isOff; });
    for (int clip = 0; clip < character.clips.size(); ++clip)
        if (!options.clips || std::ranges::count(*options.clips, clip) > 0)
            edits += countOf(character.entries[clip].recipe, [](const ClipEdit& edit) { return !edit.isOff; });

    list(summary.included, character.meshNames.size() - meshesLeftOut, "mesh", "meshes");
    list(summary.included, countOf(character.isBone, std::identity()), "bone");
    list(summary.included, clips, "clip");
    list(summary.included, options.setup.animationOnly ? 0 : character.model->images.size(), "texture");
    list(summary.included, countOf(workspace.attachments, [](const Attachment& one) { return !one.name.empty(); }),
         "socket");
    list(summary.included,
         countOf(workspace.attachments,
                 [&](const Attachment& one) { return options.setup.includesProps() && !one.file.empty(); }),
         "prop");
    list(summary.included, edits, "edit");

    list(summary.leftOut, meshesLeftOut, options.setup.animationOnly ? "mesh" : "hidden mesh",
         options.setup.animationOnly ? "meshes" : "hidden meshes");
    list(summary.leftOut, allClips - clips, "clip");
    list(summary.leftOut, character.editFaults.size(), "edit that cannot be applied", "edits that cannot be applied");
    if (const std::shared_ptr<const Storage> stored =
            character.authoredModel ? character.authoredModel->storage : nullptr;
        stored && character.model->isRepacked)
        list(summary.leftOut, stored->inOtherScenes.size() + stored->inNoScene.size(), "mesh of another scene",
             "meshes of other scenes");
    std::ranges::move(workspaceOnlyParts(workspace, options), back_inserter(summary.leftOut));
    return summary;
}

} // namespace rigscope
