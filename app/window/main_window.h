#pragma once

#include "app/window/drop_handler.h"
#include "widgets/document/recovery.h"

#include <QMainWindow>

namespace rigscope {

class MainWindow : public QMainWindow {
public:
    /// The editor must outlive the window.
    explicit MainWindow(Editor& editor);
    ~MainWindow() override;

    /// Opens those files, or the sample if there are none, and offers back edits that a crash left.
    void start(const Paths& files);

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
