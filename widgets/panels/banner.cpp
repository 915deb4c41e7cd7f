#include "widgets/panels/banner.h"

#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {
namespace {

void dismiss(QFrame* notice) {
    if (!notice) return;
    notice->setObjectName({});
    notice->hide();
    notice->deleteLater();
}

} // namespace

Banner::Banner(Editor& editor)
    : editor_(editor), progress_(widgetOf(row({progressTitle_, progressBar_,
                                               pushButton(makeAction(this, {"Cancel", "Stop, and keep what is open"},
                                                                     [this] { editor_.loading.cancel(); }))},
                                              12))) {
    progress_->setObjectName("progress");
    progress_->layout()->setContentsMargins(10, 4, 6, 4);
    progressBar_->setTextVisible(false);
    progressBar_->setFixedHeight(8);
    setLayout(column({progress_}));
    layout()->setSpacing(0);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    progress_->hide();

    // Most files open before anyone could read a progress bar.
    progressDelay_.setSingleShot(true);
    progressDelay_.setInterval(250);
    connect(&progressDelay_, &QTimer::timeout, progress_, &QWidget::show);
    connect(&editor.loading, &BackgroundTask::busyChanged, this, &Banner::showProgress);
    connect(&editor.loading, &BackgroundTask::advanced, this,
            [this](float fraction) { progressBar_->setValue(qRound(fraction * 100)); });
    connect(&editor.document, &Document::opened, this, [this] { dismiss(passing_); });
    connect(&editor.document, &Document::changed, this, &Banner::showMissingFiles);
    connect(&editor.notices, &Notices::posted, this, [this](const Notice& notice) {
        QFrame* added = addNotice(notice);
        if (notice.staysUntilAnswered) return;
        dismiss(std::exchange(passing_, added));
        if (notice.severity == Severity::info) QTimer::singleShot(12'000, added, [added] { dismiss(added); });
    });
}

void Banner::showProgress() {
    progressTitle_->setText(editor_.loading.title());
    progressBar_->setValue(0);
    editor_.loading.isBusy() ? progressDelay_.start() : progressDelay_.stop();
    if (!editor_.loading.isBusy()) progress_->hide();
}

void Banner::showMissingFiles() {
    const std::vector<Error> errors = editor_.document.scene().loadErrors();
    QString text;
    if (!errors.empty())
        text = shown(errors.front().message()) +
               (errors.size() > 1 ? QString(" (and %1 more)").arg(errors.size() - 1) : "") +
               ". All that refers to it is kept.";
    if (std::exchange(missingText_, text) == text) return;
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
    constexpr int mostLines = 5;
    const QStringList lines = notice.text.split('\n');
    QLabel* text = label(lines.mid(0, mostLines).join('\n').left(900) + (lines.size() > mostLines ? " …" : ""));
    text->setToolTip(plainTip(notice.text));
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QHBoxLayout* items = row({icon, text}, 8);
    items->setContentsMargins(10, 5, 4, 5);
    for (const Notice::Choice& choice : notice.choices)
        items->addWidget(pushButton(makeAction(frame, {choice.text, {}}, [this, frame, action = choice.action] {
            if (frame != missing_) dismiss(frame);
            action();
        })));
    items->addWidget(
        toolButton(makeAction(frame, {"Dismiss", "Hide this message", "close"}, [frame] { dismiss(frame); })));
    frame->setLayout(items);
    layout()->addWidget(frame);
    return frame;
}

} // namespace rigscope
