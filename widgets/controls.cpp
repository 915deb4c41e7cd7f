#include "widgets/controls.h"

#include "widgets/row_styles.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>

namespace rigscope {
namespace {

class NumberField : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& input, int& position) const override {
        return QDoubleSpinBox::validate(input.replace(',', '.'), position);
    }

    /// The widest number that it could hold would make every panel too wide.
    [[nodiscard]] QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance("000" + QString(decimals(), '0') + suffix()) + 22,
                QDoubleSpinBox::sizeHint().height()};
    }

    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    /// What is typed after a click replaces the number. The click itself, which comes next, would undo the selection.
    void focusInEvent(QFocusEvent* event) override {
        QDoubleSpinBox::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason)
            QMetaObject::invokeMethod(this, &QAbstractSpinBox::selectAll, Qt::QueuedConnection);
    }

    void keyPressEvent(QKeyEvent* event) override {
        QDoubleSpinBox::keyPressEvent(event);
        // Otherwise the field would keep the space bar from playing.
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) clearFocus();
    }

    /// Scrolling a panel must not change the numbers that pass under the pointer.
    void wheelEvent(QWheelEvent* event) override { hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore(); }
};

template <typename Layout>
Layout* filled(std::initializer_list<LayoutItem> items, int spacing, int margin) {
    auto* layout = new Layout;
    layout->setSpacing(spacing);
    layout->setContentsMargins(margin, margin, margin, margin);
    for (const LayoutItem& item : items) {
        if (const auto* widget = std::get_if<QWidget*>(&item)) layout->addWidget(*widget);
        if (const auto* inner = std::get_if<QLayout*>(&item)) layout->addLayout(*inner);
        if (std::holds_alternative<Stretch>(item)) layout->addStretch(1);
    }
    return layout;
}

QAction* describedAction(QObject* owner, const ActionSpec& spec) {
    auto* action = new QAction(theme::icon(spec.icon), spec.text, owner);
    action->setObjectName(QString(spec.text).remove('&').remove(u'…'));
    action->setShortcuts(spec.keys);
    action->setToolTip(plainTip(
        spec.keys.empty() ? spec.tip
                          : QString("%1 (%2)").arg(spec.tip, spec.keys.front().toString(QKeySequence::NativeText))));
    action->setIconVisibleInMenu(false);
    return action;
}

} // namespace

QAction* makeAction(QObject* owner, const ActionSpec& spec, std::function<void()> onTrigger) {
    QAction* action = describedAction(owner, spec);
    QObject::connect(action, &QAction::triggered, owner, std::move(onTrigger));
    return action;
}

QAction* makeToggle(QObject* owner, const ActionSpec& spec, std::function<void(bool)> onToggle) {
    QAction* action = describedAction(owner, spec);
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, owner, std::move(onToggle));
    return action;
}

QAction* makeSeparator(QObject* owner) {
    auto* separator = new QAction(owner);
    separator->setSeparator(true);
    return separator;
}

QAction* submenu(QWidget* owner, const QString& title, const QList<QAction*>& actions) {
    QMenu* menu = makeMenu(owner, title);
    menu->addActions(actions);
    return menu->menuAction();
}

QMenu* makeMenu(QWidget* owner, const QString& title) {
    auto* menu = new QMenu(title, owner);
    menu->setToolTipsVisible(true);
    return menu;
}

QToolButton* toolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* pushButton(QAction* action) {
    auto* button = new QPushButton;
    button->setFocusPolicy(Qt::TabFocus);
    // Or the first one in a dialog takes Enter from the button that accepts it.
    button->setAutoDefault(false);
    const auto follow = [button, action] {
        // Newer versions of Qt leave the ellipsis out of the icon text.
        const QString whole = action->text().remove('&');
        button->setText(plainCaption(whole == action->iconText() + u'…' ? whole : action->iconText()));
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
        button->setCheckable(action->isCheckable());
        button->setChecked(action->isChecked());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* menuButton(const QString& text, const QString& tip, QMenu* menu) {
    auto* button = new QPushButton(text);
    button->setProperty("role", "menu");
    button->setToolTip(tip);
    button->setMenu(menu);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QLabel* label(const QString& text) {
    auto* plain = new QLabel;
    plain->setTextFormat(Qt::PlainText);
    plain->setText(text);
    return plain;
}

QLabel* heading(const QString& text) {
    QLabel* bold = label(text);
    bold->setProperty("role", "heading");
    return bold;
}

QLabel* hint(const QString& text) {
    QLabel* dim = label(text);
    dim->setProperty("role", "hint");
    dim->setWordWrap(text.isEmpty() || text.size() > 24);
    return dim;
}

QLineEdit* filterField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(placeholder);
    field->setPlaceholderText(placeholder);
    field->setToolTip("Shows only the names that contain this text");
    field->setClearButtonEnabled(true);
    return field;
}

void leadInto(QLineEdit* filter, QAbstractItemView* list) {
    class DownKey : public QObject {
    public:
        using QObject::QObject;

        bool eventFilter(QObject* watched, QEvent* event) override {
            const bool isDown =
                event->type() == QEvent::KeyPress && dynamic_cast<QKeyEvent&>(*event).key() == Qt::Key_Down;
            if (isDown) emit dynamic_cast<QLineEdit&>(*watched).returnPressed();
            return isDown;
        }
    };
    filter->setProperty("usesArrowKeys", true);
    filter->installEventFilter(new DownKey(filter));
    QObject::connect(filter, &QLineEdit::returnPressed, list, [filter, list] {
        const QModelIndex first = list->model()->index(0, 0, list->rootIndex());
        if (!first.isValid()) return;
        list->setFocus();
        list->setCurrentIndex(
            list->model()
                ->match(first, Qt::DisplayRole, filter->text(), 1, Qt::MatchContains | Qt::MatchRecursive)
                .value(0, first));
    });
}

QComboBox* comboBox(const char* name, const QString& tip, const QStringList& items) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(tip);
    box->addItems(items);
    box->setFocusPolicy(Qt::TabFocus);
    box->setMaxVisibleItems(20);
    box->setStyleSheet("combobox-popup: 0");
    if (items.empty()) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }
    return box;
}

QDoubleSpinBox* numberField(const char* name, const QString& tip, const NumberSpec& spec,
                            std::function<void(double)> onEdit) {
    auto* field = new NumberField;
    field->setObjectName(name);
    field->setToolTip(tip);
    field->setLocale(QLocale::c());
    field->setDecimals(spec.decimals);
    field->setRange(spec.min, spec.max);
    field->setSingleStep(spec.step);
    field->setSuffix(spec.suffix);
    field->setButtonSymbols(QAbstractSpinBox::NoButtons);
    field->setAlignment(Qt::AlignRight);
    field->setKeyboardTracking(false);
    field->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(field, &QDoubleSpinBox::valueChanged, field, std::move(onEdit));
    return field;
}

void showValue(QDoubleSpinBox* field, double value) {
    const QSignalBlocker quiet(field);
    if (fixed(value, field->decimals()) != fixed(field->value(), field->decimals()))
        field->setValue(fixed(value, field->decimals()).toDouble());
}

QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing) {
    return filled<QHBoxLayout>(items, spacing, 0);
}

QVBoxLayout* column(std::initializer_list<LayoutItem> items, int margin) {
    return filled<QVBoxLayout>(items, 6, margin);
}

QWidget* widgetOf(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

ItemList::ItemList(const char* name, QAbstractItemModel* model) {
    setObjectName(name);
    setModel(model);
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setIndentation(12);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setIconSize({15, 15});
    header()->setSectionsMovable(false);
}

void ItemList::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

void ItemList::setColumnDigits(const std::vector<int>& digits) {
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int index = 0; index < std::ssize(digits); ++index)
        setColumnWidth(index + 1, fontMetrics().horizontalAdvance(QString(digits[index], '0')) + 10);
}

void ItemList::useTwoLines(int buttonDigits) {
    header()->hide();
    setItemDelegate(new TwoLineRows(this));
    if (buttonDigits == 0) return;
    setItemDelegateForColumn(1, new ButtonCells(this));
    setColumnDigits({buttonDigits});
}

void ItemList::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (model()->rowCount(rootIndex()) > 0) return;
    QPainter painter(viewport());
    painter.setPen(theme::tones().dimText);
    painter.drawText(viewport()->rect().adjusted(12, 4, -12, -4), Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
}

} // namespace rigscope
