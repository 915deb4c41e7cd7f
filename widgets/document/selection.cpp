#include "widgets/document/selection.h"

#include "widgets/assign.h"

namespace rigscope {

Selection::Selection(const Document& document) : document_(document) {
    connect(&document, &Document::aboutToDerive, this, [this](const CharacterChange& change) {
        if (change.meshes) {
            lightVertices({});
            selectVertex({});
        }
        if (change.clipList) listedClips_.clear();
        if (!change.nodes) return;
        if (node_) nameBeforeChange_ = document_.character().skeleton().node(*node_).name;
        selectNode({});
    });
    // Queued, so that every view has the new skeleton before it is asked to show a node of it.
    connect(
        &document, &Document::rigChanged, this,
        [this] {
            const std::string name = std::exchange(nameBeforeChange_, {});
            if (!node_) selectNode(document_.character().skeleton().find(name));
        },
        Qt::QueuedConnection);
    connect(&document, &Document::changed, this, [this] {
        const auto count = static_cast<int>(document_.workspace().attachments.size());
        if (attachment_ >= count) selectAttachment(count > 0 ? std::optional(count - 1) : std::nullopt);
    });
    connect(&document, &Document::opened, this, [this] {
        nameBeforeChange_.clear();
        selectAttachment(document_.workspace().attachments.empty() ? std::nullopt : std::optional(0));
    });
}

void Selection::selectNode(std::optional<int> node) {
    lightVertices({});
    if (assignChanges(node_, node)) emit nodeChanged();
}

const Attachment* Selection::attachment() const {
    const std::vector<Attachment>& attachments = document_.workspace().attachments;
    return attachment_ && *attachment_ < std::ssize(attachments) ? &attachments[*attachment_] : nullptr;
}

void Selection::selectAttachment(std::optional<int> index) {
    if (assignChanges(attachment_, index)) emit attachmentChanged();
}

void Selection::selectLayer(int index) {
    if (assignChanges(layer_, index)) emit layerChanged();
}

void Selection::lightVertices(std::vector<VertexSet> vertices) {
    if (assignChanges(vertices_, std::move(vertices))) emit verticesChanged();
}

void Selection::selectVertex(const std::optional<VertexId>& vertex) {
    if (assignChanges(vertex_, vertex)) emit vertexChanged();
}

void Selection::setListedClips(std::vector<int> clips) {
    if (assignChanges(listedClips_, std::move(clips))) emit listedClipsChanged();
}

} // namespace rigscope
