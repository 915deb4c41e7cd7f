#include "widgets/row_styles.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QStandardItem>
#include <QTextLayout>

namespace rigscope {

QSize TwoLineRows::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {100, 2 * option.fontMetrics.height() + 6};
}

void TwoLineRows::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem plain = option;
    initStyleOption(&plain, index);
    const QStyle& style = *option.widget->style();
    const QRect room = style.subElementRect(QStyle::SE_ItemViewItemText, &plain, option.widget).adjusted(4, 0, -2, 0);
    QString first = std::exchange(plain.text, {});
    style.drawControl(QStyle::CE_ItemViewItem, &plain, painter, option.widget);

    QString second = index.data(detailRole).toString();
    const bool wraps = second.isEmpty();
    if (wraps) {
        QTextLayout layout(first, plain.font);
        layout.beginLayout();
        QTextLine line = layout.createLine();
        if (line.isValid()) line.setLineWidth(room.width());
        second = first.mid(line.isValid() ? line.textLength() : 0);
        first = first.chopped(second.size()).trimmed();
    }
    const QFontMetrics& metrics = plain.fontMetrics;
    const int top = option.rect.top() + (option.rect.height() - (second.isEmpty() ? 1 : 2) * metrics.height()) / 2;
    painter->save();
    painter->setFont(plain.font);
    painter->setPen(plain.palette.color(QPalette::Text));
    painter->drawText(room.left(), top + metrics.ascent(), metrics.elidedText(first, Qt::ElideMiddle, room.width()));
    if (!wraps && !option.state.testFlag(QStyle::State_Selected)) painter->setPen(theme::tones().dimText);
    painter->drawText(room.left(), top + metrics.height() + metrics.ascent(),
                      metrics.elidedText(second, Qt::ElideRight, room.width()));
    painter->restore();
}

QStandardItem* twoLineItem(const QIcon& icon, const QString& text, const QString& detail, int number) {
    auto* item = new QStandardItem(icon, text);
    item->setEditable(false);
    item->setData(detail, TwoLineRows::detailRole);
    item->setData(number, Qt::UserRole);
    item->setToolTip(plainTip((text + '\n' + detail).trimmed()));
    return item;
}

void ButtonCells::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem plain = option;
    initStyleOption(&plain, index);
    const QString text = std::exchange(plain.text, {});
    option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &plain, painter, option.widget);
    if (text.isEmpty()) return;

    QRectF button(0, 0, option.rect.width() - 7, option.fontMetrics.height() + 6);
    button.moveCenter(QRectF(option.rect).center());
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(theme::tones().line);
    painter->setBrush(theme::tones().raised);
    painter->drawRoundedRect(button, 4, 4);
    painter->setPen(theme::tones().text);
    painter->drawText(button, Qt::AlignCenter, text);
    painter->restore();
}

QStandardItem* buttonItem(const QString& text) {
    auto* item = new QStandardItem(text);
    item->setEditable(false);
    return item;
}

} // namespace rigscope
