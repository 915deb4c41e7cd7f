#pragma once

#include "widgets/document/bone_filter.h"

#include <QAbstractItemModel>

namespace rigscope {

/// Every visible node of the character, as a tree, with the joint index that the file gives it.
class BoneModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { name, jointIndex, columnTotal };

    BoneModel(const Document& document, const BoneFilter& bones, QObject* parent = nullptr);

    [[nodiscard]] QModelIndex indexOfNode(int node) const;
    [[nodiscard]] static std::optional<int> nodeAt(const QModelIndex& index);

    /// Gives each row a tick, which is off for the nodes named; with none, there are no ticks.
    void showMask(const std::optional<std::set<std::string>>& maskedOut);

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// The longest chain of rows.
    [[nodiscard]] int depth() const { return depth_; }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return columnTotal; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void nameEdited(int node, const std::string& name);

    /// The user has ticked or unticked a node, and with it all below it.
    void maskEdited(const std::set<std::string>& maskedOut);

private:
    struct Row {
        QString name;
        int parent = noNode;
        int position = 0;
        int depth = 0;
        int jointIndex = -1;
        std::vector<int> children;
    };

    void follow(const Document& document, const BoneFilter& bones);
    void rebuild(const Document& document, const BoneFilter& bones);
    [[nodiscard]] const std::vector<int>& childrenOf(const QModelIndex& parent) const;

    std::shared_ptr<const Character> character_;
    std::vector<Row> rows_;
    std::vector<int> roots_;
    int depth_ = 0;
    std::optional<std::set<std::string>> maskedOut_;
};

} // namespace rigscope
