#include "widgets/panels/banner.h"

#include "widgets/assign.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QDialog>
#include <QPlainTextEdit>
#include <QProgressBar>

namespace rigscope {
namespace {

void dismiss(QFrame* notice) {
    if (!notice) return;
    notice->setObjectName({});
    notice->hide();
    notice->deleteLater();
}

void showInFull(QWidget* parent, const QString& text) {
    auto* page = new QPlainTextEdit(QString(text).replace("\n", "\n\n"));
    page->setObjectName("noticeDetails");
    page->setReadOnly(true);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Details");
    dialog->setLayout(column({page}, 8));
    dialog->resize(620, 380);
    dialog->show();
}

QWidget* progressRow(BackgroundTask& task, const char* name) {
    QLabel* title = label();
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setFixedHeight(8);
    QWidget* whole = widgetOf(
        row({title, bar,
             pushButton(makeAction(bar, {"Cancel", "Stop, and keep things as they are"}, [&task] { task.skip(); }))},
            12));
    whole->setObjectName(name);
    whole->layout()->setContentsMargins(10, 4, 6, 4);
    whole->hide();

    // Most files open before anyone could read a progress bar.
    auto* delay = new QTimer(whole);
    delay->setSingleShot(true);
    delay->setInterval(250);
    QObject::connect(delay, &QTimer::timeout, whole, &QWidget::show);
    QObject::connect(&task, &BackgroundTask::advanced, bar,
                     [bar](float fraction) { bar->setValue(qRound(fraction * 100)); });
    const auto follow = [&task, title, bar, delay, whole] {
        title->setText(task.title());
        bar->setValue(0);
        task.isBusy() ? delay->start() : delay->stop();
        if (!task.isBusy()) whole->hide();
    };
    QObject::connect(&task, &BackgroundTask::busyChanged, whole, follow);
    follow();
    return whole;
}

} // namespace

Banner::Banner(Editor& editor, QWidget& covered) : editor_(editor) {
    QVBoxLayout* floating = column({this, Stretch()});
    // The axes in the corner stay in reach.
    floating->setContentsMargins(8, 0, 92, 0);
    floating->setSizeConstraint(QLayout::SetNoConstraint);
    covered.setLayout(floating);
    setAttribute(Qt::WA_NoMousePropagation);
    // Qt leaves the pixels of a widget that shrinks to nothing over OpenGL.
    setMinimumHeight(1);
    setLayout(
        column({progressRow(editor.loading, "progress"), progressRow(editor.uploading, "uploadProgress"),
                progressRow(editor.fixing, "fixProgress"), progressRow(editor.searching, "searchProgress"),
                progressRow(editor.exporting, "exportProgress"), progressRow(editor.recording, "recordProgress")}));
    layout()->setSpacing(0);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    connect(&editor.document, &Document::opened, this, &Banner::dismissPassing);
    connect(&editor.document, &Document::changed, this, &Banner::showMissingFiles);
    // After an undo, what was said of the last step is no longer true.
    connect(&editor.document.history(), &QUndoStack::canRedoChanged, this, [this](bool wasUndone) {
        if (wasUndone) dismissPassing();
    });
    connect(&editor.notices, &Notices::posted, this, [this](const Notice& notice) {
        QFrame* added = addNotice(notice);
        if (notice.staysUntilAnswered) return;
        if (!notice.addsToOthers && !std::exchange(isGathering_, true)) {
            dismissPassing();
            QMetaObject::invokeMethod(
                this, [this] { isGathering_ = false; }, Qt::QueuedConnection);
        }
        passing_ << added;
        // One with a button waits for an artist who is still in the other program.
        if (notice.severity == Severity::info && notice.choices.empty())
            QTimer::singleShot(12'000, added, [added] { dismiss(added); });
    });
}

void Banner::resizeEvent(QResizeEvent* /*event*/) {
    setAutoFillBackground(height() > 1);
    emit resized(height());
}

void Banner::dismissPassing() {
    for (QFrame* notice : std::exchange(passing_, {})) dismiss(notice);
}

void Banner::showMissingFiles() {
    const std::vector<Error> errors = editor_.document.scene().loadErrors();
    QString text;
    if (!errors.empty())
        text = shown(errors.front().message()) +
               (errors.size() > 1 ? QString(" (and %1 more)").arg(errors.size() - 1) : "") +
               ". All that refers to it is kept.";
    if (!assignChanges(missingText_, text)) return;
    dismiss(missing_);
    if (!errors.empty())
        missing_ = addNotice({Severity::error, text, {{"Relink…", [this] { askToRelink(this, editor_); }}}});
}

QFrame* Banner::addNotice(const Notice& notice) {
    auto* frame = new QFrame;
    frame->setObjectName("notice");
    const QColor tint = theme::color(notice.severity);
    frame->setStyleSheet(QString("#notice { background: %1; border-left: 3px solid %2; }")
                             .arg(theme::faded(tint, 0.14F).name(QColor::HexArgb), tint.name()));
    QLabel* icon = label();
    icon->setPixmap(theme::icon(notice.severity).pixmap({18, 18}, devicePixelRatioF()));
    constexpr int mostLines = 3;
    constexpr int mostLetters = 360;
    const QString start = notice.text.section('\n', 0, mostLines - 1).left(mostLetters);
    QLabel* text = label(start == notice.text ? start : start + " …");
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QHBoxLayout* items = row({icon, text}, 8);
    items->setContentsMargins(10, 5, 4, 5);
    if (start != notice.text)
        items->addWidget(pushButton(makeAction(frame, {"Details", "Show all of this message"},
                                               [this, whole = notice.text] { showInFull(this, whole); })));
    for (const Notice::Choice& choice : notice.choices)
        items->addWidget(pushButton(makeAction(frame, {choice.text, {}}, [this, frame, action = choice.action] {
            if (frame != missing_) dismiss(frame);
            action();
        })));
    items->addWidget(
        toolButton(makeAction(frame, {"Dismiss", "Hide this message", "close"}, [frame] { dismiss(frame); })));
    if (notice.isMoot)
        connect(&editor_.document, &Document::changed, frame, [frame, isMoot = notice.isMoot] {
            if (isMoot()) dismiss(frame);
        });
    frame->setLayout(items);
    layout()->addWidget(frame);
    return frame;
}

} // namespace rigscope
