#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"
#include "widgets/modes/preview/texture_viewer.h"

#include <QStandardItemModel>

namespace rigscope {

/// The materials of some meshes, each with its maps. A map can be viewed, or located if it is missing.
class MaterialList : public ItemList {
public:
    explicit MaterialList(Editor& editor);

    /// By mesh instance. With none, all.
    void showMeshes(std::vector<int> instances);
    /// Selects that material of the model, or with -1 the default one.
    void pointAt(int material);

protected:
    void showEvent(QShowEvent* event) override;

private:
    MaterialList(Editor& editor, QStandardItemModel* rows);
    void rebuild();
    void addMaterial(int material, const std::vector<PrimitiveId>& users);
    [[nodiscard]] QList<QStandardItem*> mapRow(const MapUse& map);
    void act(const QModelIndex& index);
    void locate(const ImageOrigin& missing);

    Editor& editor_;
    int variant_ = -1;
    QStandardItemModel* rows_;
    std::vector<int> instances_;
    std::optional<int> pointedAt_;
    std::vector<MapUse> uses_;                                ///< By the rows' numbers.
    std::map<const Image*, std::pair<QIcon, QString>> looks_; ///< Each image's thumbnail and channels.
};

} // namespace rigscope
