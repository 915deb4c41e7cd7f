#include "widgets/timeline/transport.h"

#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {

Transport::Transport(Editor& editor)
    : editor_(editor), playback_(editor.playback),
      wrap_(comboBox("wrap", "What happens at the clip's end", {"Once", "Loop", "Ping-pong"})),
      speed_(numberField("speed", "Playback speed; below 0 plays backwards", {-10, 10, 0.1, 2, "×"},
                         [this](double speed) { playback_.setSpeed(speed); })),
      rate_(numberField(
          "frameRate",
          "The frame rate that frames are counted in. It is detected from the keys; enter 0 to detect it again.",
          {0, 1000, 1, 2, " fps"},
          [this](double rate) { playback_.setFrameRate(rate >= 0.5 ? std::optional(rate) : std::nullopt); })) {
    // Fixed sizes, so that a new number does not lay the window out again on every frame.
    frame_->setObjectName("frame");
    frame_->setFixedSize(fontMetrics().horizontalAdvance("frame 00000 / 00000"), fontMetrics().height());
    seconds_->setFixedSize(fontMetrics().horizontalAdvance("000.000 s"), fontMetrics().height());
    for (QLabel* readout : {frame_, seconds_}) readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (QWidget* field : QWidgetList{wrap_, speed_, rate_})
        field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setLayout(row({addButtons(), wrap_, speed_, rate_, frame_, seconds_, title_}, 8));
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    title_->setIndent(16);
    addMenuOnlyActions();
    connect(wrap_, &QComboBox::activated, this, [this](int index) { playback_.setWrap(static_cast<Wrap>(index)); });
    connect(&playback_, &Playback::stateChanged, this, &Transport::showState);
    connect(&playback_, &Playback::clipEdited, this, &Transport::showState);
    connect(&playback_, &Playback::timeChanged, this, &Transport::showPosition);
    showState();
}

QLayout* Transport::addButtons() {
    const auto pauseAt = [this](double fraction) { playback_.pauseAt(fraction * playback_.duration()); };
    play_ = makeAction(this, {"&Play or Pause", "Play or pause", "play", {Qt::Key_Space}}, [this] {
        if (!playback_.isPlaying()) editor_.view.set(&ViewOptions::pose, PoseKind::animated);
        playback_.setPlaying(!playback_.isPlaying());
    });
    addActions(
        {makeAction(this, {"Go to &Start", "Go to the first frame", "start", {Qt::Key_Home}},
                    [pauseAt] { pauseAt(0); }),
         makeAction(
             this,
             {"Previous Key", "Go to the selected bone's previous key", "previous-key", {QKeySequence("Shift+Left")}},
             [this] { playback_.stepKey(-1, editor_.selection.node()); }),
         makeAction(this, {"Previous Frame", "Go back one frame", "previous-frame", {Qt::Key_Left, Qt::Key_Comma}},
                    [this] { playback_.stepFrames(-1); }),
         play_,
         makeAction(this, {"Next Frame", "Go on one frame", "next-frame", {Qt::Key_Right, Qt::Key_Period}},
                    [this] { playback_.stepFrames(1); }),
         makeAction(this, {"Next Key", "Go to the selected bone's next key", "next-key", {QKeySequence("Shift+Right")}},
                    [this] { playback_.stepKey(1, editor_.selection.node()); }),
         makeAction(this, {"Go to &End", "Go to the last frame", "end", {Qt::Key_End}}, [pauseAt] { pauseAt(1); })});
    QLayout* buttons = row({}, 0);
    for (QAction* action : actions()) buttons->addWidget(toolButton(action));
    return buttons;
}

void Transport::addMenuOnlyActions() {
    addAction(makeSeparator(this));
    for (int index = 0; index < wrap_->count(); ++index)
        wraps_ << makeToggle(this, {wrap_->itemText(index), wrap_->toolTip()},
                             [this, index](bool) { playback_.setWrap(static_cast<Wrap>(index)); });
    addActions(wraps_);
    const auto scaleSpeed = [this](double factor) {
        playback_.setSpeed(std::clamp(playback_.speed() * factor, speed_->minimum(), speed_->maximum()));
    };
    addActions(
        {makeSeparator(this),
         makeAction(this, {"Slower", "Halve the speed", {}, {Qt::Key_BracketLeft}}, [scaleSpeed] { scaleSpeed(0.5); }),
         makeAction(this, {"Faster", "Double the speed", {}, {Qt::Key_BracketRight}}, [scaleSpeed] { scaleSpeed(2); }),
         makeAction(this, {"Reverse", "Play the other way", {}, {Qt::Key_J}}, [scaleSpeed] { scaleSpeed(-1); }),
         makeAction(this, {"Normal Speed", "Play forwards in real time", {}, {Qt::Key_Backslash}},
                    [this] { playback_.setSpeed(1); })});
}

void Transport::showState() {

    play_->setIcon(theme::icon(playback_.isPlaying() ? "pause" : "play"));
    title_->setText(playback_.clip() && !playback_.blend()
                        ? shown(editor_.character().clipTitle(playback_.clipIndex().value_or(0)))
                        : "");
    wrap_->setCurrentIndex(static_cast<int>(playback_.wrap()));
    for (int index = 0; index < wraps_.size(); ++index) wraps_[index]->setChecked(index == wrap_->currentIndex());
    showValue(speed_, playback_.speed());
    showValue(rate_, playback_.frameRate());
    showPosition();
}

void Transport::showPosition() {
    frame_->setText(
        QString("frame %1 / %2").arg(playback_.frameAt(playback_.time())).arg(playback_.frameAt(playback_.duration())));
    seconds_->setText(fixed(playback_.time(), 3) + " s");
}

} // namespace rigscope
