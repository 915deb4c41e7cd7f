#include "widgets/document/bone_filter.h"

#include "engine/model/skinning.h"
#include "widgets/assign.h"
#include "widgets/text.h"

namespace rigscope {

BoneFilter::BoneFilter(const Document& document, const ViewState& view, const EnginePreview& preview)
    : document_(document), view_(view), preview_(preview), hidesNamespaces_(view.options().hidesNamespaces) {
    connect(&document, &Document::derived, this, [this](const CharacterChange& change) { follow(change.rig); });
    connect(&document, &Document::changed, this, [this] { follow(false); });
    connect(&preview, &EnginePreview::changed, this, &BoneFilter::namesChanged);
    connect(&view, &ViewState::changed, this, [this] {
        follow(false);
        if (assignChanges(hidesNamespaces_, view_.options().hidesNamespaces)) emit namesChanged();
    });
}

QString BoneFilter::nameOf(int node) const {
    const std::string& name = preview_.boneName(node);
    return shown(hidesNamespaces_ && !withoutNamespace(name).empty() ? withoutNamespace(name) : name);
}

void BoneFilter::follow(bool isOtherRig) {
    const ViewOptions& options = view_.options();
    const std::set<std::string>& chosen = document_.workspace().hiddenBones;
    if (!assignChanges(wanted_, {options.hidesControlBones, options.hidesEndBones, chosen}) && !isOtherRig) return;

    const Character& character = document_.character();
    const Skeleton& skeleton = character.skeleton();
    const bool hidesByName = options.hidesControlBones || options.hidesEndBones;
    const std::vector<float> weights = hidesByName ? weightsOfNodes(*character.model) : std::vector<float>();
    std::vector<bool> hidden(skeleton.size());
    for (int node = 0; node < skeleton.size(); ++node) {
        const std::string& name = skeleton.node(node).name;
        // A bone that moves the skin is neither, whatever it is called.
        const bool isSpare =
            hidesByName && weights[node] == 0 &&
            ((options.hidesControlBones && isControlBoneName(name)) || (options.hidesEndBones && isEndBoneName(name)));
        hidden[node] = isSpare || chosen.contains(skeleton.label(node));
    }
    filtered_.reset();
    if (std::ranges::count(hidden, true) > 0) {
        CharacterRig& rig = filtered_.emplace(static_cast<const CharacterRig&>(character));
        for (int node = 0; node < skeleton.size(); ++node) rig.isBone[node] = rig.isBone[node] && !hidden[node];
    }
    if (!filtered_) hidden.clear();
    // Queued, so that the tree has the nodes that it is about.
    if (assignChanges(hidden_, std::move(hidden)))
        QMetaObject::invokeMethod(this, &BoneFilter::hiddenChanged, Qt::QueuedConnection);
}

} // namespace rigscope
