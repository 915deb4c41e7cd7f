#pragma once

#include "widgets/document/document.h"
#include "widgets/models/table_model.h"

namespace rigscope {

struct MeshRow {
    std::string name;
    MeshTotals totals = {};
    bool visible = true;
};

/// The character's meshes. Unticking one hides it.
class MeshModel : public TableModel<MeshRow> {
public:
    explicit MeshModel(Document& document, QObject* parent = nullptr);

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

protected:
    [[nodiscard]] QVariant cell(const MeshRow& mesh, int column, int role) const override;

private:
    void refresh();

    Document& document_;
};

} // namespace rigscope
