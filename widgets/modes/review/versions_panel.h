#pragma once

#include "widgets/controls.h"
#include "widgets/document/editor.h"

#include <QStandardItemModel>

namespace rigscope {

/// What changed since the older version, worst first. A click shows it. Its actions() are for the menu bar.
class VersionsPanel : public QWidget {
public:
    explicit VersionsPanel(Editor& editor);

private:
    void refresh();
    void listChanges(const Versions::Outcome& outcome);
    void addSection(const QString& title, const QList<QStandardItem*>& changes);
    [[nodiscard]] QStandardItem* changeRow(std::string_view name, const QString& detail, std::function<void()> goTo);

    Editor& editor_;
    QLabel* summary_ = label();
    QStandardItemModel* rows_ = new QStandardItemModel(0, 1, this);
    ItemList* list_ = new ItemList("changes", rows_);
    std::vector<std::function<void()>> goTo_; ///< By the rows' numbers.
    QAction* swap_ = nullptr;
    QAction* stop_ = nullptr;
};

} // namespace rigscope
