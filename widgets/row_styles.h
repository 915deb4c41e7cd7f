#pragma once

#include <QStyledItemDelegate>

class QStandardItem;

/// How the rows of a narrow list say more than one line would hold.
namespace rigscope {

/// Draws the text with a dim second line under it, or with no such line wraps it over both.
class TwoLineRows : public QStyledItemDelegate {
public:
    static constexpr int detailRole = Qt::UserRole + 100;

    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// An item for those rows, with both lines in its tooltip. `number` is its Qt::UserRole.
[[nodiscard]] QStandardItem* twoLineItem(const QIcon& icon, const QString& text, const QString& detail, int number);

/// Draws a cell's text as a button. Real ones for thousands of rows would be slow.
class ButtonCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// An item for such a cell, which is blank if `text` is empty.
[[nodiscard]] QStandardItem* buttonItem(const QString& text);

} // namespace rigscope
