#include "widgets/modes/preview/mesh_model.h"

#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {

MeshModel::MeshModel(Document& document, QObject* parent)
    : TableModel({"Mesh", "Vertices", "Triangles"}, parent), document_(document) {
    refresh();
    connect(&document, &Document::changed, this, &MeshModel::refresh);
}

void MeshModel::refresh() {
    const Character& character = document_.character();
    std::vector<MeshRow> meshes;
    for (const MeshInstance& instance : character.model->instances) {
        const std::string& name = character.meshNames[meshes.size()];
        meshes.push_back(
            {name, totalsOf(character.model->meshOf(instance)), !document_.workspace().hiddenMeshes.contains(name)});
    }
    setRows(std::move(meshes));
}

Qt::ItemFlags MeshModel::flags(const QModelIndex& index) const {
    return TableModel::flags(index) | (index.column() == 0 ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

bool MeshModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !index.isValid()) return false;
    const bool visible = value.toInt() == Qt::Checked;
    document_.edit(visible ? "Show Mesh" : "Hide Mesh",
                   [visible, name = rows()[index.row()].name](Workspace& workspace) {
                       workspace.hiddenMeshes.erase(name);
                       if (!visible) workspace.hiddenMeshes.insert(name);
                   });
    return true;
}

QVariant MeshModel::cell(const MeshRow& mesh, int column, int role) const {
    switch (role) {
    case Qt::DisplayRole:
        return column == 0 ? shown(mesh.name) : grouped(column == 1 ? mesh.totals.vertices : mesh.totals.triangles);
    case Qt::CheckStateRole: return column == 0 ? QVariant(mesh.visible ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::ForegroundRole: return column == 0 && mesh.visible ? theme::tones().text : theme::tones().dimText;
    case Qt::TextAlignmentRole:
        return static_cast<int>((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case Qt::ToolTipRole: return plainTip(shown(mesh.name) + "\nDouble-click to show it alone.");
    default: return {};
    }
}

} // namespace rigscope
