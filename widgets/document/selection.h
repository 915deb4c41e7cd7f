#pragma once

#include "engine/model/vertex_values.h"
#include "widgets/document/document.h"

namespace rigscope {

class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Document& document);

    [[nodiscard]] std::optional<int> node() const { return node_; }

    /// Selecting a node ends the lighting of vertices.
    void selectNode(std::optional<int> node);

    /// The attachment that Attach mode edits; with none, it edits the character's own placement.
    [[nodiscard]] std::optional<int> attachmentIndex() const { return attachment_; }
    [[nodiscard]] const Attachment* attachment() const;
    void selectAttachment(std::optional<int> index);

    /// The blend layer whose mask the bone tree shows; -1 for none.
    [[nodiscard]] int layer() const { return layer_; }
    void selectLayer(int index);

    /// One of the character's model.
    [[nodiscard]] const std::optional<VertexId>& vertex() const { return vertex_; }
    void selectVertex(const std::optional<VertexId>& vertex);

    /// The clips as the clip list has them filtered and sorted.
    [[nodiscard]] const std::vector<int>& listedClips() const { return listedClips_; }
    void setListedClips(std::vector<int> clips);

    /// The vertices that a finding is about.
    [[nodiscard]] const std::vector<VertexSet>& vertices() const { return vertices_; }
    void lightVertices(std::vector<VertexSet> vertices);

signals:
    void nodeChanged();
    void attachmentChanged();
    void verticesChanged();
    void layerChanged();
    void vertexChanged();
    void listedClipsChanged();

private:
    const Document& document_;
    std::optional<int> node_;
    std::optional<int> attachment_;
    int layer_ = -1;
    std::vector<VertexSet> vertices_;
    std::optional<VertexId> vertex_;
    std::vector<int> listedClips_;
    std::string nameBeforeChange_;
};

} // namespace rigscope
