#pragma once

#include "widgets/document/editor.h"

#include <QWidget>

namespace rigscope {

/// Floats by the vertex under the pointer, and lists its bones. It is a widget of its own, so that following the
/// pointer does not draw the character again.
class VertexCard : public QWidget {
public:
    VertexCard(const Editor& editor, QWidget* viewport);

    /// `model` is the character's, or one with the same vertices. `pixel` is where the vertex is in the viewport.
    void showVertex(const Model& model, const VertexId& vertex, QPoint pixel);
    /// A line for the vertex, and one for each bone.
    [[nodiscard]] QStringList lines() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    const Editor& editor_;
    QWidget* marker_;
    QString title_;
    std::vector<std::pair<QString, float>> shares_;
};

/// "Vertex 12 of Body", counted through all parts of the mesh.
[[nodiscard]] QString describeVertex(const Character& character, const VertexId& vertex);

} // namespace rigscope
