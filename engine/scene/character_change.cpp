#include "engine/scene/character_change.h"

#include <algorithm>

namespace rigscope {
namespace {

/// A subclip is known by its name, but one that was only renamed still has its place.
bool isSameClip(const Character& before, const Character& after, int clip) {
    const ClipEntry& old = before.entries[clip];
    const ClipEntry& now = after.entries[clip];
    if (old.id == now.id) return old.source == now.source;
    if (!old.isSubclip() || !now.isSubclip()) return false;
    const CutSequence& was = before.sequences[clip - before.firstSequence()];
    const CutSequence& is = after.sequences[clip - after.firstSequence()];
    return was.take == is.take && was.cut == is.cut;
}

} // namespace

CharacterChange::CharacterChange(const Character& before, const Character& after)
    : rig(before.model != after.model || before.skin != after.skin || before.joints != after.joints) {
    const auto storageOf = [](const Mesh& mesh) { return mesh.primitives.storage(); };
    const bool isOtherFile = before.authoredModel != after.authoredModel;
    nodes = isOtherFile ||
            !std::ranges::equal(before.skeleton().nodes(), after.skeleton().nodes(), {}, &Node::parent, &Node::parent);
    meshes = isOtherFile || (rig && (before.model->isRepacked || after.model->isRepacked)) ||
             !std::ranges::equal(before.model->meshes, after.model->meshes, {}, storageOf, storageOf);

    const auto rowsOf = [](const ClipSource& source) { return std::tie(source.file, source.clipCount); };
    clipList = before.clips.size() != after.clips.size() ||
               !std::ranges::equal(before.sources, after.sources, {}, rowsOf, rowsOf);
    bindings = !std::ranges::equal(before.sources, after.sources, [](const ClipSource& a, const ClipSource& b) {
        return a.file == b.file && a.bound == b.bound;
    });
    for (int clip = 0; !clipList && clip < after.clips.size(); ++clip) {
        clipList = !isSameClip(before, after, clip);
        if (before.entries[clip].derived != after.entries[clip].derived) clips.push_back(clip);
    }
    if (clipList) clips.clear();
}

} // namespace rigscope
