#include "engine/workspace/workspace_file.h"

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "engine/workspace/workspace_fields.h"

namespace fs = std::filesystem;

namespace rigscope {
namespace {

constexpr std::string_view formatName = "rigscope-workspace";

Result<> checkVersion(const Json& json, const fs::path& file) {
    const auto version = json.find("version");
    if (!json.contains("format") || json["format"] != formatName)
        return failIn(file, "this is not a Rigscope workspace");
    if (version == json.end() || !version->is_number() || *version < 1)
        return failIn(file, "the workspace has no valid format version");
    if (*version > workspaceVersion)
        return failIn(
            file,
            "it was saved by a newer Rigscope (format version {}; this one reads up to {}). Update Rigscope to use it",
            version->dump(), workspaceVersion);
    return {};
}

bool needsVersionThree(const Workspace& workspace) {
    const auto isNewForModel = [](const ModelEdit& edit) {
        return edit.isOff || !std::holds_alternative<RenameBones>(edit);
    };
    const auto isNewForClip = [](const ClipEdit& edit) {
        const auto* inPlace = std::get_if<InPlace>(&edit);
        return edit.isOff ||
               (inPlace ? inPlace->withTurning
                        : !std::holds_alternative<RenameClip>(edit) && !std::holds_alternative<Trim>(edit));
    };
    using std::ranges::any_of;
    const CrowdSetup& crowd = workspace.crowd;
    return crowd.count > 100'000 || crowd.drawing.technique == CrowdTechnique::gpuPoses || !crowd.drawing.impostors ||
           !workspace.variant.empty() || !workspace.expressions.empty() || workspace.gaze.has_value() ||
           workspace.exportSetup != ExportSetup() || workspace.review != Review() || workspace.budget != Budget() ||
           !workspace.mutedKinds.empty() || !workspace.hiddenBones.empty() || !workspace.textureFiles.empty() ||
           any_of(workspace.modelEdits, [&](const EditedModel& model) { return any_of(model.edits, isNewForModel); }) ||
           any_of(workspace.clipEdits, [&](const EditedClip& clip) { return any_of(clip.edits, isNewForClip); }) ||
           any_of(workspace.attachments, [](const Attachment& attachment) { return !attachment.name.empty(); }) ||
           any_of(workspace.sequences, [](const Sequence& subclip) { return !subclip.isCut(); });
}

/// The oldest version that holds all of it, so that an older Rigscope can open what it would not damage by saving.
int versionFor(const Workspace& workspace) {
    if (needsVersionThree(workspace)) return 3;
    const bool retargets = workspace.characterSide != RetargetSide() ||
                           std::ranges::any_of(workspace.clipFiles, [](const ClipFile& clipFile) {
                               return clipFile.retargets || clipFile.retargeting != Retargeting();
                           });
    const bool usesIk =
        workspace.lookAt || std::ranges::any_of(workspace.attachments, [](const Attachment& attachment) {
            return attachment.secondHand.has_value();
        });
    return retargets || usesIk || !workspace.modelEdits.empty() || !workspace.clipEdits.empty() ? 2 : 1;
}

} // namespace

bool isWorkspaceFile(const fs::path& file) {
    return extensionOf(file) == workspaceExtension;
}

Result<Workspace> readWorkspace(const fs::path& file) {
    const Result<Json> json = readJsonFile(file);
    if (!json) return errorOf(json);
    if (const Result<> known = checkVersion(*json, file); !known) return errorOf(known);
    Workspace workspace;
    try {
        ArchiveReader(*json, absolutePath(file).parent_path()).readFields(workspace);
    } catch (const std::invalid_argument& error) {
        return failIn(file, "the workspace is damaged: {}", error.what());
    }
    for (std::string& engine : workspace.engines)
        if (extensionOf(utf8Path(engine)) == ".json")
            engine = absolutePath(file.parent_path() / utf8Path(engine)).string();
    return workspace;
}

Result<> writeWorkspace(const Workspace& workspace, const fs::path& file) {
    for (const fs::path& model : workspace.files())
        if (isSameFile(model, file)) return failIn(file, "the workspace uses this file, so it is not overwritten");
    if (const Result<Json> old = readJsonFile(file);
        old && old->contains("version") && (*old)["version"].is_number() && (*old)["version"] > workspaceVersion)
        return checkVersion(*old, file);
    Json json = {{"format", formatName}, {"version", versionFor(workspace)}};
    const ArchiveWriter archive(absolutePath(file).parent_path());
    Workspace relative = workspace;
    for (std::string& engine : relative.engines)
        if (extensionOf(utf8Path(engine)) == ".json") engine = archive.write(utf8Path(engine));
    json.update(archive.write(relative));
    return writeFileAtomically(file, formatJson(json));
}

} // namespace rigscope
