#pragma once

#include <QAbstractTableModel>
#include <QStringList>

namespace rigscope {

/// A flat table with fixed column titles, whose subclass holds its rows in a vector.
template <typename Row>
class TableModel : public QAbstractTableModel {
public:
    TableModel(QStringList titles, QObject* parent) : QAbstractTableModel(parent), titles_(std::move(titles)) {}

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(titles_.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        return index.isValid() ? cell(rows_[index.row()], index.column(), role) : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles_.value(section) : QVariant();
    }

protected:
    [[nodiscard]] virtual QVariant cell(const Row& row, int column, int role) const = 0;

    /// Views keep their selection and scroll position if the number of rows stays.
    void setRows(std::vector<Row> rows) {
        if (rows.size() == rows_.size()) {
            rows_ = std::move(rows);
            if (!rows_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
            return;
        }
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    }

private:
    QStringList titles_;
    std::vector<Row> rows_;
};

} // namespace rigscope
