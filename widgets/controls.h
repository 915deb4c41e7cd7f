#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QTreeView>

#include <functional>
#include <variant>

/// Small builders, so that every panel's controls look and behave alike.
namespace rigscope {

struct ActionSpec {
    QString text;
    QString tip;
    std::string_view icon = {};
    QList<QKeySequence> keys = {};
};

/// The action's object name is its text without ampersands and ellipsis.
QAction* makeAction(QObject* owner, const ActionSpec& spec, std::function<void()> onTrigger);
QAction* makeToggle(QObject* owner, const ActionSpec& spec, std::function<void(bool)> onToggle);
QAction* makeSeparator(QObject* owner);
QMenu* makeMenu(QWidget* owner, const QString& title);
[[nodiscard]] QAction* submenu(QWidget* owner, const QString& title, const QList<QAction*>& actions);

[[nodiscard]] QToolButton* toolButton(QAction* action);
[[nodiscard]] QPushButton* pushButton(QAction* action);
[[nodiscard]] QPushButton* menuButton(const QString& text, const QString& tip, QMenu* menu);

/// Labels never read their text as HTML.
[[nodiscard]] QLabel* label(const QString& text = {});
[[nodiscard]] QLabel* heading(const QString& text = {});
[[nodiscard]] QLabel* hint(const QString& text = {});

[[nodiscard]] QLineEdit* filterField(const QString& placeholder);
/// Has Down and Enter move from the filter to the list, and there to its first row that holds the text.
void leadInto(QLineEdit* filter, QAbstractItemView* list);
[[nodiscard]] QComboBox* comboBox(const char* name, const QString& tip, const QStringList& items = {});

struct NumberSpec {
    double min;
    double max;
    double step;
    int decimals;
    QString suffix = {};
};

/// Reports a value when it is entered or stepped, not while it is typed. Takes a point or a comma for decimals.
[[nodiscard]] QDoubleSpinBox* numberField(const char* name, const QString& tip, const NumberSpec& spec,
                                          std::function<void(double)> onEdit);

/// Changes what a field shows without reporting it as an edit.
void showValue(QDoubleSpinBox* field, double value);

struct Stretch {};
using LayoutItem = std::variant<QWidget*, QLayout*, Stretch>;

[[nodiscard]] QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing = 6);
[[nodiscard]] QVBoxLayout* column(std::initializer_list<LayoutItem> items, int margin = 0);
[[nodiscard]] QWidget* widgetOf(QLayout* layout);
[[nodiscard]] QWidget* scrolling(QWidget* content);

/// A list or tree that says what to do next while it is empty.
class ItemList : public QTreeView {
public:
    ItemList(const char* name, QAbstractItemModel* model);

    void setEmptyText(const QString& text);

    /// The first column takes the room that these widths, in digits, leave.
    void setColumnDigits(const std::vector<int>& digits);

    /// For a model of twoLineItem(), with a second column of buttonItem() if `buttonDigits` is above 0.
    void useTwoLines(int buttonDigits = 0);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString emptyText_;
};

} // namespace rigscope
