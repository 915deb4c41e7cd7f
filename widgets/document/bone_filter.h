#pragma once

#include "widgets/document/engine_preview.h"

namespace rigscope {

/// The character's bones as the viewport and the tree show them: without those that the user hides.
class BoneFilter : public QObject {
    Q_OBJECT

public:
    BoneFilter(const Document& document, const ViewState& view, const EnginePreview& preview);

    /// The character's rig, in which a hidden node is no bone.
    [[nodiscard]] const CharacterRig& rig() const { return filtered_ ? *filtered_ : document_.character(); }
    [[nodiscard]] bool hides(int node) const { return node < std::ssize(hidden_) && hidden_[node]; }
    /// As the chosen engine spells it, and without its namespace if those are hidden. The node must exist.
    [[nodiscard]] QString nameOf(int node) const;

signals:
    void namesChanged();
    void hiddenChanged();

private:
    void follow(bool isOtherRig);

    const Document& document_;
    const ViewState& view_;
    const EnginePreview& preview_;
    std::tuple<bool, bool, std::set<std::string>> wanted_;
    bool hidesNamespaces_;
    std::vector<bool> hidden_;
    std::optional<CharacterRig> filtered_;
};

} // namespace rigscope
