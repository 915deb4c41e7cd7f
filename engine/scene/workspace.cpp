#include "engine/scene/workspace.h"

#include "engine/core/files.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace rigscope {

namespace {

void forEachClipRef(Workspace& workspace, const std::function<void(ClipRef&)>& visit) {
    BlendSetup& blend = workspace.blend;
    for (ClipRef* ref : {&workspace.clip, &blend.a, &blend.b}) visit(*ref);
    if (workspace.loopRange) visit(workspace.loopRange->clip);
    const auto visitAll = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& entry) { visit(entry.clip); }), ...);
    };
    visitAll(workspace.sequences, workspace.events, blend.line.points, blend.plane.points, blend.layers);
}

} // namespace

MutedFinding MutedFinding::of(const Finding& finding) {
    return {finding.id, finding.file, finding.bone, finding.clip};
}

std::vector<fs::path> Workspace::files() const {
    std::vector<fs::path> all;
    const auto add = [&](const fs::path& file) {
        if (!file.empty() && std::ranges::count(all, file) == 0) all.push_back(file);
    };
    add(character);
    for (const ClipFile& clipFile : clipFiles) add(clipFile.file);
    for (const Attachment& attachment : attachments) add(attachment.file);
    return all;
}

void Workspace::addClipFile(const fs::path& file) {
    const fs::path absolute = absolutePath(file);
    if (absolute != character && std::ranges::count(clipFiles, absolute, &ClipFile::file) == 0)
        clipFiles.push_back({absolute});
}

void Workspace::switchCharacter(const fs::path& file) {
    const fs::path absolute = absolutePath(file);
    if (const auto was = std::ranges::find(clipFiles, absolute, &ClipFile::file); was != clipFiles.end()) {
        BoneMap reversed;
        for (const auto& [from, to] : was->boneMap)
            if (!to.empty()) reversed[to] = from;
        *was = {character, reversed};
    }
    character = absolute;
    skin = 0;
}

void Workspace::relink(const fs::path& from, const fs::path& to) {
    const auto update = [old = from, moved = absolutePath(to)](fs::path& file) {
        if (file == old) file = moved;
    };
    update(character);
    forEachClipRef(*this, [&](ClipRef& ref) { update(ref.file); });
    for (ClipFile& clipFile : clipFiles) update(clipFile.file);
    for (Attachment& attachment : attachments) update(attachment.file);
    for (MutedFinding& finding : muted) update(finding.file);
}

void Workspace::renameSequence(int index, const std::string& name) {
    forEachClipRef(*this, [&, old = ClipRef{{}, sequences[index].name}](ClipRef& ref) {
        if (ref == old) ref.name = name;
    });
    sequences[index].name = name;
}

bool Workspace::isMuted(const Finding& finding) const {
    return std::ranges::count(muted, MutedFinding::of(finding)) > 0;
}

} // namespace rigscope
