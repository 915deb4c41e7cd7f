#include "app/window/main_window.h"

#include "app/window/bottom_panel.h"
#include "app/window/help_actions.h"
#include "app/window/look_actions.h"
#include "app/window/share_actions.h"
#include "app/window/side_panel.h"
#include "widgets/modes/mode_descriptor.h"
#include "widgets/panels/banner.h"
#include "widgets/panels/bone_panel.h"
#include "widgets/panels/clip_panel.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/viewport/view_actions.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>

namespace rigscope {
namespace {

constexpr int layoutVersion = 1;

/// The arrow and page keys step through frames, clips and files, and F2 renames the clip, unless the focus is on
/// something that needs them.
bool focusNeeds(const QKeyEvent& key) {
    const QWidget* focus = QApplication::focusWidget();
    if (key.key() == Qt::Key_F2)
        return focus && focus->property("usesRenameKey").toBool() && key.modifiers() == Qt::NoModifier;
    if (key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown)
        return focus && focus->inherits("QAbstractScrollArea") && key.modifiers() == Qt::NoModifier;
    if (!focus || key.key() < Qt::Key_Home || key.key() > Qt::Key_Down) return false;
    if (const auto* field = qobject_cast<const QLineEdit*>(focus))
        return field->completer() || field->property("usesArrowKeys").toBool();
    if (focus->property("leavesSidewaysKeys").toBool()) return false;
    return focus->property("usesArrowKeys").toBool() || focus->inherits("QAbstractItemView") ||
           focus->inherits("QAbstractSlider") || focus->inherits("QAbstractSpinBox") || focus->inherits("QComboBox") ||
           focus->inherits("QTabBar");
}

Viewport::Stages makeStages(Editor& editor) {
    Viewport::Stages stages;
    for (const ModeDescriptor& descriptor : allModes())
        stages.emplace(descriptor.mode.name, descriptor.makeStage(editor));
    return stages;
}

QWidget* viewportOrExcuse(Viewport* viewport, const std::optional<QString>& excuse) {
    if (viewport) return viewport;
    QLabel* text = hint(excuse.value_or(""));
    text->setObjectName("noOpenGl");
    text->setAlignment(Qt::AlignCenter);
    return text;
}

} // namespace

MainWindow::MainWindow(Editor& editor, Paths files) : editor_(editor), recovery_(editor) {
    // First, because they set the theme that the panels are made in.
    const QList<QAction*> looks = lookActions(this, editor);

    // The files load while the rest is made.
    auto* clips = new ClipPanel(editor);
    fileMenu_ = new FileMenu(editor, this, clips->fileActions());
    takePanorama(editor, files);
    files.empty() ? openSample(*fileMenu_) : fileMenu_->open(files);

    const std::optional<QString> noOpenGl = Viewport::missingOpenGl();
    Viewport* viewport = noOpenGl ? nullptr : new Viewport(editor, makeStages(editor));
    auto* viewBar = new ViewBar(editor, viewport);
    QWidget* picture = viewportOrExcuse(viewport, noOpenGl);
    auto* banner = new Banner(editor, *picture);
    if (viewport) connect(banner, &Banner::resized, viewport, &Viewport::keepCaptionsBelow);
    QVBoxLayout* centre = column({viewBar, picture});
    centre->setSpacing(0);
    centre->setStretchFactor(picture, 1);
    setCentralWidget(widgetOf(centre));

    auto* bones = new BonePanel(editor);
    auto* side = new SidePanel(editor);
    auto* bottom = new BottomPanel(editor, [this, usual = 0](bool needsMore) mutable {
        if (needsMore) usual = docks_[3]->height();
        const int wanted = needsMore ? std::max(usual, height() * 3 / 10) : std::exchange(usual, 0);
        if (wanted > 0) resizeDocks({docks_[3]}, {wanted}, Qt::Vertical);
    });
    addDock("Clips", clips, Qt::LeftDockWidgetArea);
    addDock("Bones", bones, Qt::LeftDockWidgetArea);
    for (const QDockWidget* untitled :
         {addDock("Inspector", side, Qt::RightDockWidgetArea), addDock("Timeline", bottom, Qt::BottomDockWidgetArea)})
        untitled->titleBarWidget()->findChild<QLabel*>()->hide();

    menuBar()->addMenu(fileMenu_);
    addMenu("&Edit", {historyActions(), clips->editActions(), bones->actions(), side->editActions});
    QMenu* panels = makeMenu(this, "&Panels");
    for (const QDockWidget* dock : docks_) panels->addAction(dock->toggleViewAction());
    panels->addAction(
        makeAction(this, {"Reset Layout", "Put the panels back where they were at first"}, [this] { resetLayout(); }));
    addMenu("&View", {{submenu(this, "M&ode", addModeBar())},
                      viewBar->actions(),
                      QList{submenu(this, "&Bones", bones->viewActions())} + looks,
                      side->viewActions + QList{panels->menuAction()}});
    addMenu("&Playback", {bottom->playbackActions(), clips->actions()});
    addMenu("&Check", {side->checkActions, bottom->checkActions()});
    addMenu("&Share", {shareActions(this, editor, viewport)});
    addMenu("&Help", {helpActions(*this, editor, *fileMenu_)});
    dropHandler_.emplace(DropHandler{editor, *fileMenu_, *this, *clips, *bones, viewport});
    setAcceptDrops(true);

    connect(&editor.document, &Document::changed, this, &MainWindow::showTitle);
    connect(&editor.document, &Document::fileChanged, this, &MainWindow::showTitle);
    connect(&editor.document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    showTitle();
    theme::applyStyleSheet();
    restoreLayout();
    picture->setFocus();

    recovery_.offerLeftovers([this](const std::function<void()>& replace) { fileMenu_->confirmDiscard(replace); });
    for (const Error& error : editor.profiles.errors())
        editor.notices.post({Severity::warning, shown(error.message()), {}, true});
}

void MainWindow::restoreLayout() {
    constexpr QSize comfortable(1440, 860);
    resize(comfortable.boundedTo(screen()->availableSize()));
    if (size() != comfortable) setWindowState(Qt::WindowMaximized);
    defaultLayout_ = saveState(layoutVersion);
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    if (!restoreState(settings.value("window/layout").toByteArray(), layoutVersion)) resetLayout();
}

MainWindow::~MainWindow() {
    // Qt deletes a panel's children after the panel's own members, and a list or a field may signal as it goes.
    for (QWidget* child : findChildren<QWidget*>()) child->blockSignals(true);
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = docks_.emplace_back(new QDockWidget(title, this));
    dock->setObjectName(title);
    dock->setWidget(content);
    QLabel* caption = heading(title);
    caption->setProperty("role", "dock");

    dock->setTitleBarWidget(widgetOf(row({caption})));
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->toggleViewAction()->setToolTip("Show or hide this panel");
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addMenu(const QString& title, const QList<QList<QAction*>>& groups) {
    QMenu* menu = makeMenu(this, title);
    for (const QList<QAction*>& group : groups) {
        menu->addSeparator();
        menu->addActions(group);
    }
    menuBar()->addMenu(menu);
}

QList<QAction*> MainWindow::addModeBar() {
    QList<QAction*> actions;
    QHBoxLayout* buttons = row({}, 2);
    buttons->setContentsMargins(0, 2, 6, 2);
    for (const ModeDescriptor& descriptor : allModes()) {
        const QString name = qs(descriptor.mode.name);
        const QKeySequence key(QString("Ctrl+%1").arg(actions.size() + 1));
        QAction* action = actions.emplace_back(optionChoice(this, editor_.view, &ViewOptions::mode, descriptor.mode,
                                                            {name + " Mode", descriptor.tip, {}, {key}}));
        action->setIconText(name);
        QToolButton* button = toolButton(action);
        button->setProperty("role", "mode");
        buttons->addWidget(button);
    }
    menuBar()->setCornerWidget(widgetOf(buttons));
    return actions;
}

QList<QAction*> MainWindow::historyActions() {
    QAction* undo = editor_.document.history().createUndoAction(this);
    QAction* redo = editor_.document.history().createRedoAction(this);
    undo->setObjectName("Undo");
    redo->setObjectName("Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setToolTip("Take back the last edit");
    redo->setToolTip("Make the edit again");
    return {undo, redo};
}

void MainWindow::resetLayout() {
    restoreState(defaultLayout_, layoutVersion);
    const int bottom = std::max(height() / 6, 132);
    const int side = height() - bottom - menuBar()->sizeHint().height();
    resizeDocks({docks_[0], docks_[2]}, {std::max(width() / 5, 290), std::max(width() * 23 / 100, 376)},
                Qt::Horizontal);
    resizeDocks({docks_[0], docks_[1], docks_[3]}, {side * 11 / 20, side * 9 / 20, bottom}, Qt::Vertical);
}

void MainWindow::showTitle() {
    const Document& document = editor_.document;
    const QString name = fileNameOf(document.file().empty() ? document.workspace().character : document.file());
    setWindowTitle(document.isEmpty() ? "Rigscope" : name + (document.isModified() ? "*" : "") + " – Rigscope");
}

bool MainWindow::event(QEvent* event) {
    // Unhandled by the focused widget, this reaches the window before any shortcut fires.
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (!key || !focusNeeds(*key)) return QMainWindow::event(event);
    event->accept();
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (BackgroundTask* writing : {&editor_.exporting, &editor_.recording})
        if (writing->isBusy()) {
            event->ignore();
            const auto quit = [this, writing] {
                writing->cancel();
                close();
            };
            editor_.notices.post({Severity::warning, writing->title() + " is not finished.", {{"Quit Anyway", quit}}});
            return;
        }
    if (editor_.document.isModified() && !editor_.document.isEmpty() && !closeConfirmed_) {
        event->ignore();
        fileMenu_->confirmDiscard([this] {
            closeConfirmed_ = true;
            close();
        });
        return;
    }
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState(layoutVersion));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (pathsIn(*event->mimeData()).empty()) return;
    // A file manager deletes the file after a move.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) {
    event->setDropAction(Qt::CopyAction);
    if (dropHandler_) dropHandler_->hover(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (dropHandler_) dropHandler_->drop(*event);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace rigscope
