#include "widgets/modes/preview/subclip_panel.h"

#include "engine/scene/clip_events.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/document/edit_actions.h"
#include "widgets/document/saving.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

namespace rigscope {

namespace {

/// The time of the frame nearest the playhead.
float playheadFrameTime(const Playback& playback) {
    return static_cast<float>(std::min(playback.frameAt(playback.time()) / playback.frameRate(), playback.duration()));
}

} // namespace

SubclipPanel::SubclipPanel(Editor& editor) : editor_(editor), fields_(editor.document, this) {
    setLayout(column({scrolling(widgetOf(column({addRangeControls(), addSubclipControls(), addEventControls()}, 8)))}));
    connect(&editor.document, &Document::changed, this, &SubclipPanel::refresh);
    for (const EntryList* list : {subclips_, events_})
        connect(list, &QListWidget::currentRowChanged, this, &SubclipPanel::refresh, Qt::QueuedConnection);
    connect(subclips_, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        editor_.playback.selectClip(
            editor_.character().find({{}, editor_.workspace().sequences[index.row()].name}).value_or(-1));
    });
    connect(events_, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        const EventMarker& event = editor_.workspace().events[index.row()];
        editor_.playback.selectClip(editor_.character().find(event.clip).value_or(-1));
        editor_.playback.pauseAt(event.time);
    });
    refresh();
}

QAction* SubclipPanel::add(const ActionSpec& spec, std::function<void()> onTrigger) {
    QAction* action = makeAction(this, spec, std::move(onTrigger));
    const auto enable = [this, action] { action->setEnabled(editor_.playback.clip() && !editor_.playback.blend()); };
    enable();
    connect(&editor_.playback, &Playback::clipChanged, action, enable);
    addAction(action);
    return action;
}

QLayout* SubclipPanel::addRangeControls() {
    return row(
        {pushButton(add({"Set In", "Loop from the playhead", {}, {Qt::Key_I}}, [this] { setRangeEnd(false); })),
         pushButton(add({"Set Out", "Loop up to the playhead", {}, {Qt::Key_O}}, [this] { setRangeEnd(true); })),
         pushButton(add({"Clear Range", "Play the whole clip again", {}, {Qt::Key_U}},
                        [this] { editor_.document.edit("Clear Range", [](Workspace& w) { w.loopRange.reset(); }); })),
         Stretch()});
}

void SubclipPanel::setRangeEnd(bool isOut) {
    const Playback& playback = editor_.playback;

    LoopRange range{playback.clipRef(), static_cast<float>(playback.range().first),
                    static_cast<float>(playback.range().second)};
    (isOut ? range.end : range.start) = playheadFrameTime(playback);
    // A point set beyond the other starts a new range.
    if (range.start >= range.end)
        (isOut ? range.start : range.end) = isOut ? 0 : static_cast<float>(playback.duration());
    if (range.start < range.end)
        editor_.document.edit("Set Range", [&](Workspace& w) { w.loopRange = range; });
    else
        editor_.notices.post(
            {Severity::warning, "That range would be empty: the out point must come after the in point."});
}

QLayout* SubclipPanel::addSubclipControls() {
    const auto part = [this]<typename Value>(Value Sequence::*member) {
        return Place<Value>([this, member](Workspace& w) { return subclips_->chosenIn(w.sequences, member); });
    };
    // A baked blend or a range of motion is always whole.
    const auto frame = [this](int Sequence::*member) {
        return Place<int>([this, member](Workspace& w) {
            Sequence* subclip = subclips_->chosenIn(w.sequences);
            return subclip && subclip->isCut() ? &(subclip->*member) : nullptr;
        });
    };
    const NumberSpec frames{0, 1e7, 1, 0};
    subclipName_->setObjectName("Subclip Name");
    subclipName_->setToolTip("The name that it has as a clip");
    connect(subclipName_, &QLineEdit::editingFinished, this,
            [this] { renameSubclip(subclipName_->text().toStdString()); });
    connect(subclipName_, &QLineEdit::returnPressed, subclipName_, &QWidget::clearFocus);
    subclipFields_ = widgetOf(form(
        {{"Name", subclipName_},
         {"Frames",
          row({fields_.number<int>("First Frame", "Its first frame in the take", frames, frame(&Sequence::firstFrame)),
               fields_.number<int>("Last Frame", "Its last frame in the take", frames, frame(&Sequence::lastFrame)),
               fields_.number<float>("Subclip Rate", "The rate that those frames are counted in",
                                     {1, 1000, 1, 2, " fps"}, part(&Sequence::frameRate))})},
         {"Plays", row({fields_.choice<Wrap>("Subclip Wrap", "What happens at its end", {"Once", "Loop", "Ping-pong"},
                                             part(&Sequence::wrap)),
                        fields_.number<float>("Subclip Speed", "How fast it plays", {0.01, 100, 0.1, 2, "×"},
                                              part(&Sequence::speed))})}}));
    return column(
        {row({heading("Subclips"), Stretch(),
              toolButton(add({"Add Subclip",
                              "Make the range between the in and out points a clip of its own",
                              "add",
                              {QKeySequence("Ctrl+N")}},
                             [this] { addSubclip(); })),
              toolButton(add({"Remove Subclip", "Remove the chosen subclip", "remove"},
                             [this] {
                                 editor_.document.edit("Remove Subclip", [this](Workspace& w) {
                                     if (const std::string* name = subclips_->chosenIn(w.sequences, &Sequence::name))
                                         changeRecipe(w, {{}, *name}, [](ClipRecipe& recipe) { recipe.clear(); });
                                     subclips_->eraseChosen(w.sequences);
                                 });
                             }))}),
         subclips_, subclipFields_});
}

void SubclipPanel::addSubclip() {
    const Playback& playback = editor_.playback;
    const auto [start, end] = playback.range();
    Sequence subclip{{},
                     playback.clipRef(),
                     playback.frameAt(start),
                     playback.frameAt(end),
                     static_cast<float>(playback.frameRate())};
    if (subclip.clip.file.empty() || subclip.firstFrame >= subclip.lastFrame) {
        editor_.notices.post(
            {Severity::warning, "A subclip comes from a file's clip, and needs a range of at least one frame."});
        return;
    }
    subclip.name = freeClipName(editor_, playback.clip()->label());
    editor_.document.edit("Add Subclip", [&](Workspace& w) {
        w.sequences.push_back(subclip);
        if (const InPlace* ofTake = inPlaceOf(w, subclip.clip))
            setClipEdit(w, {{}, subclip.name}, std::optional(*ofTake));
        w.loopRange.reset();
    });
    editor_.document.whenShown([this, name = subclip.name] {
        editor_.playback.selectClip(editor_.character().find({{}, name}).value_or(-1));
    });
}

void SubclipPanel::renameSubclip(const std::string& name) {
    const std::vector<Sequence>& all = editor_.workspace().sequences;
    const int index = subclips_->currentRow();
    if (index < 0 || index >= std::ssize(all) || all[index].name == name) return;
    renameClip(editor_, {{}, all[index].name}, name);
    if (!editor_.document.isDeriving()) refresh();
}

QLayout* SubclipPanel::addEventControls() {
    eventFields_ = widgetOf(
        row({fields_.text("Event Name", "The event's name in the exported JSON",
                          [this](Workspace& w) { return events_->chosenIn(w.events, &EventMarker::name); }),
             fields_.number<float>("Event Time", "Seconds into its clip", {0, 1e5, 0.01, 3, " s"},
                                   [this](Workspace& w) { return events_->chosenIn(w.events, &EventMarker::time); })}));
    QAction* mark = add({"Add Event", "Mark the playhead's frame with an event", "add", {Qt::Key_M}}, [this] {
        const Playback& playback = editor_.playback;

        editor_.document.edit("Add Event", [&](Workspace& w) {
            w.events.push_back(
                {fmt::format("event {}", w.events.size() + 1), playback.clipRef(), playheadFrameTime(playback)});
        });
    });
    QAction* remove = add({"Remove Event", "Remove the chosen event", "remove"}, [this] {
        editor_.document.edit("Remove Event", [this](Workspace& w) { events_->eraseChosen(w.events); });
    });
    QAction* save = add({"Export Events…", "Write all events as JSON"}, [this] {
        askWhereToSave(this, "Export Events", "JSON (*.json)",
                       editor_.workspace().character.parent_path() / "events.json",
                       [this](const std::filesystem::path& file) {
                           saveBytes(editor_, file, formatEvents(editor_.document.scene()));
                       });
    });
    save->setIconText("Export…");
    return column({row({heading("Events"), Stretch(), toolButton(save), toolButton(mark), toolButton(remove)}), events_,
                   eventFields_});
}

void SubclipPanel::refresh() {
    const Workspace& workspace = editor_.workspace();
    QStringList texts;
    for (const Sequence& subclip : workspace.sequences) {
        const char* whole = subclip.blend ? "a baked blend" : "generated";
        texts << shown(fmt::format("{}: {}{}", subclip.name,
                                   !subclip.isCut() ? whole
                                                    : fmt::format("{} {}–{}", editor_.character().nameOf(subclip.clip),
                                                                  subclip.firstFrame, subclip.lastFrame),
                                   editor_.character().find({{}, subclip.name}) ? "" : " (see Problems)"));
    }
    subclips_->setEntries(texts);
    subclipFields_->setVisible(!texts.empty());
    if (subclips_->currentRow() >= 0) subclipName_->setText(qs(workspace.sequences[subclips_->currentRow()].name));
    texts.clear();
    for (const EventMarker& event : workspace.events)
        texts << shown(
            fmt::format("{}: {} at {:.3f} s", event.name, editor_.character().nameOf(event.clip), event.time));
    events_->setEntries(texts);
    eventFields_->setVisible(!texts.empty());
    fields_.refresh();
}

} // namespace rigscope
