#pragma once

#include "app/window/drop_handler.h"
#include "widgets/document/recovery.h"

#include <QMainWindow>

namespace rigscope {

class MainWindow : public QMainWindow {
public:
    /// Opens those files, or the sample if there are none, and offers back edits that a crash left. The editor must
    /// outlive the window.
    MainWindow(Editor& editor, Paths files);
    ~MainWindow() override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool event(QEvent* event) override;

private:
    QDockWidget* addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addMenu(const QString& title, const QList<QList<QAction*>>& groups);
    QList<QAction*> addModeBar();
    QList<QAction*> historyActions();
    void restoreLayout();
    void resetLayout();
    void showTitle();

    Editor& editor_;
    Recovery recovery_;
    FileMenu* fileMenu_ = nullptr;
    std::optional<DropHandler> dropHandler_;
    QList<QDockWidget*> docks_;
    QByteArray defaultLayout_;
    bool closeConfirmed_ = false;
};

} // namespace rigscope
