#include "app/window/shortcut_list.h"

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QDialog>
#include <QMenuBar>

namespace rigscope {
namespace {

using ShortcutRows = std::vector<std::pair<QString, QString>>;

void collectShortcuts(const QMenu& menu, ShortcutRows& rows) {
    for (const QAction* action : menu.actions()) {
        if (const QMenu* inner = action->menu()) collectShortcuts(*inner, rows);
        if (!action->shortcut().isEmpty())
            rows.emplace_back(action->objectName(), action->shortcut().toString(QKeySequence::NativeText));
    }
}

std::vector<std::pair<QString, ShortcutRows>> shortcutGroups(const QMainWindow& window) {
    std::vector<std::pair<QString, ShortcutRows>> groups = {{"Mouse",
                                                             {{"Orbit", "Drag"},
                                                              {"Pan", "Right-drag"},
                                                              {"Zoom", "Wheel"},
                                                              {"Select a Bone and Vertex", "Click"},
                                                              {"Look Along an Axis", "Click X, Y or Z"},
                                                              {"Frame the Selected Bone", "Double-click"}}}};
    for (const QAction* entry : window.menuBar()->actions()) {
        ShortcutRows rows;
        if (const QMenu* menu = entry->menu()) collectShortcuts(*menu, rows);
        if (!rows.empty()) groups.emplace_back(entry->text().remove('&'), rows);
    }
    return groups;
}

} // namespace

void showShortcuts(QMainWindow& window) {
    constexpr int columns = 3;
    const std::vector<std::pair<QString, ShortcutRows>> groups = shortcutGroups(window);
    int lines = 0;
    for (const auto& [title, rows] : groups) lines += static_cast<int>(rows.size()) + 1;
    const int linesEach = lines / columns + 1;

    auto* grid = new QGridLayout;
    grid->setContentsMargins(14, 10, 14, 10);
    grid->setVerticalSpacing(2);
    grid->setHorizontalSpacing(12);
    int line = 0;
    const auto place = [&](QWidget* widget, int offset) {
        grid->addWidget(widget, line % linesEach, 3 * (line / linesEach) + offset);
    };
    for (const auto& [title, rows] : groups) {
        // A heading does not stay behind at the foot of a column.
        if ((line + 1) % linesEach == 0) ++line;
        QLabel* caption = heading(title);
        caption->setStyleSheet("color: " + theme::tones().accent.name());
        place(caption, 0);
        ++line;
        for (const auto& [name, keys] : rows) {
            place(label(name), 0);
            place(hint(keys), 1);
            ++line;
        }
    }
    for (int gap = 1; gap < columns; ++gap) grid->setColumnMinimumWidth(3 * gap - 1, 14);

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("shortcuts");
    dialog->setWindowTitle("Shortcuts");
    QWidget* sheet = widgetOf(grid);
    dialog->setLayout(column({scrolling(sheet)}));
    dialog->resize((sheet->sizeHint() + QSize(14, 2)).boundedTo(window.size() - QSize(20, 20)));
    dialog->show();
}

} // namespace rigscope
