#include "widgets/modes/review/notes_panel.h"

#include "engine/edit/rename_bones.h"
#include "widgets/modes/review/review_mode.h"
#include "widgets/panels/dialogs.h"
#include "widgets/row_styles.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {
namespace {

/// On a row that stands for a clip to redo, and not for a note.
constexpr int redoClipRole = Qt::UserRole + 1;

} // namespace

NotesPanel::NotesPanel(Editor& editor) : editor_(editor) {
    list_->useTwoLines();
    list_->setEmptyText(
        "Step through the clips with Up and Down. Shift+O marks one OK, Shift+X marks it Redo, and Shift+N "
        "leaves a note on the frame and the selected bone.\n\nShare > Save Review Report hands it all on.");
    tally_->setObjectName("marks");

    QAction* ok = markAction(
        Mark::ok, {"Mark Clip OK", "Approve the clip that plays, or take that back", {}, {QKeySequence("Shift+O")}});
    QAction* redo = markAction(Mark::redo, {"Mark Clip Redo",
                                            "Say that the clip that plays must be redone, or take that back",
                                            {},
                                            {QKeySequence("Shift+X")}});
    QAction* add = makeAction(
        this, {"Add Note…", "Leave a note on this frame and the selected bone", {}, {QKeySequence("Shift+N")}},
        [this] { askForNote({}); });
    QAction* edit =
        makeAction(this, {"Edit Note…", "Change the selected note's text"}, [this] { askForNote(selectedNote()); });
    QAction* remove = makeAction(this, {"Remove Note", "Remove the selected note"}, [this] {
        editor_.document.edit("Remove Note", [index = selectedNote().value_or(-1)](Workspace& workspace) {
            if (std::vector<Note>& notes = workspace.review.notes; index >= 0 && index < std::ssize(notes))
                notes.erase(notes.begin() + index);
        });
    });
    QAction* grid = makeToggle(
        this, {"Clip Grid", "Play the listed clips side by side, twelve at a time", {}, {QKeySequence("Shift+G")}},
        [this](bool on) {
            editor_.view.set(&ViewOptions::grid, on);
            editor_.view.set(&ViewOptions::mode, reviewMode);
        });
    for (const auto& [action, caption] :
         {std::pair(ok, "OK"), {redo, "Redo"}, {add, "Note…"}, {edit, "Edit…"}, {remove, "Remove"}, {grid, "Grid"}})
        action->setIconText(caption);
    addActions({ok, redo, add, edit, remove, grid});

    QHBoxLayout* foot = row({pushButton(edit), pushButton(remove), Stretch()});
    foot->setContentsMargins(8, 0, 8, 6);
    setLayout(column(
        {column({row({pushButton(ok), pushButton(redo), pushButton(add), Stretch(), pushButton(grid)}), tally_}, 8),
         list_, foot}));

    const auto enable = [=, this] {
        for (QAction* action : {edit, remove}) action->setEnabled(selectedNote().has_value());
        add->setEnabled(editor_.character().authoredModel != nullptr);
        grid->setChecked(editor_.view.options().grid && editor_.view.options().mode == reviewMode);
    };
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this, enable](const QItemSelection& now) {
                if (!now.empty()) goTo(now.indexes().front());
                enable();
            });
    connect(list_, &QAbstractItemView::clicked, this, &NotesPanel::goTo);
    connect(list_, &QAbstractItemView::doubleClicked, edit, &QAction::trigger);
    connect(&editor.document, &Document::changed, this, &NotesPanel::refresh);
    connect(&editor.document, &Document::changed, this, enable);
    connect(&editor.view, &ViewState::changed, this, enable);
    enable();
}

QAction* NotesPanel::markAction(Mark mark, const ActionSpec& spec) {
    QAction* action = makeToggle(this, spec, [this, mark](bool on) {
        editor_.document.edit("Mark Clip", [&](Workspace& workspace) {
            workspace.review.setMark(editor_.playback.clipRef(), on ? mark : Mark::none);
        });
    });
    const auto follow = [this, action, mark] {
        action->setEnabled(editor_.playback.clip() && !editor_.playback.blend());
        action->setChecked(editor_.document.latestWorkspace().review.markOf(editor_.playback.clipRef()) == mark);
    };
    follow();
    connect(&editor_.playback, &Playback::clipChanged, this, follow);
    connect(&editor_.document, &Document::changed, this, follow);
    return action;
}

std::optional<int> NotesPanel::selectedNote() const {
    const QModelIndex row = list_->selectionModel()->selectedRows().value(0);
    return row.isValid() && row.data(redoClipRole).isNull() ? std::optional(row.data(Qt::UserRole).toInt())
                                                            : std::nullopt;
}

void NotesPanel::askForNote(std::optional<int> index) {
    const ViewOptions& options = editor_.view.options();
    Playback& playback = editor_.playback;
    Note note;
    if (index) {
        note = editor_.workspace().review.notes[*index];
    } else {
        playback.setPlaying(false);
        if (options.pose == PoseKind::animated && playback.clip() && !playback.blend()) {
            playback.seek(playback.frameAt(playback.time()) / playback.frameRate());
            note.clip = playback.clipRef();
            note.time = static_cast<float>(playback.time());
        }
        if (const std::optional<int> node = editor_.selection.node())
            note.bone = editor_.character().skeleton().label(*node);
        // The other modes' cameras, and one that follows root motion, look at something other than the plain character.
        const bool isPlain =
            options.mode == Mode() || (options.mode == reviewMode && !options.grid && !editor_.versions.outcome());
        if (isPlain && editor_.workspace().motion.rootMode != RootMode::travelling) note.camera = editor_.view.camera();
    }
    auto* text = new QLineEdit(qs(note.text));
    text->setObjectName("noteText");
    text->setMinimumWidth(420);
    text->setPlaceholderText("What should change?");
    openDialog(this, "Note", column({heading(shown(describePlace(editor_.character(), note))), text}, 12),
               [this, text, note, index] {
                   if (text->text().trimmed().isEmpty()) return;
                   editor_.document.edit(index ? "Edit Note" : "Add Note", [&](Workspace& workspace) {
                       std::vector<Note>& notes = workspace.review.notes;
                       (index && *index < std::ssize(notes) ? notes[*index] : notes.emplace_back(note)).text =
                           text->text().trimmed().toStdString();
                   });
               });
    text->setFocus();
}

void NotesPanel::goTo(const QModelIndex& row) {
    if (const QVariant clip = row.data(redoClipRole); !clip.isNull()) {
        editor_.view.set(&ViewOptions::pose, PoseKind::animated);
        editor_.playback.selectClip(clip.toInt());
        return;
    }
    const Note note = listed_.first.notes[row.data(Qt::UserRole).toInt()];
    const std::optional<int> clip = editor_.character().find(note.clip);
    editor_.view.set(&ViewOptions::grid, false);
    editor_.view.set(&ViewOptions::pose, clip ? PoseKind::animated : PoseKind::rest);
    editor_.playback.selectClip(clip.value_or(-1));
    editor_.playback.pauseAt(note.time);
    editor_.selection.selectNode(note.bone.empty() ? std::nullopt
                                                   : findLabelled(editor_.character().skeleton(), note.bone));
    if (note.camera && !editor_.versions.outcome()) editor_.view.setCamera(*note.camera);
}

void NotesPanel::refresh() {
    const Review& review = editor_.workspace().review;
    const Character& character = editor_.character();
    if (listed_.first == review && listed_.second.lock().get() == &character) return;
    list_->selectionModel()->clear();
    rows_->setRowCount(0);
    listed_ = {review, editor_.document.scene().character};

    std::array<int, 3> counts{};
    for (int clip = 0; clip < character.clips.size(); ++clip) {
        const Mark mark = review.markOf(character.refOf(clip));
        ++counts[static_cast<int>(mark)];
        if (mark != Mark::redo) continue;
        QStandardItem* item = twoLineItem(theme::icon(mark), shown(character.clipTitle(clip)), "Redo", -1);
        item->setData(clip, redoClipRole);
        rows_->appendRow(item);
    }
    for (int index = 0; const Note& note : review.notes)
        rows_->appendRow(twoLineItem(theme::icon("note", &theme::Tones::accent), shown(note.text),
                                     shown(describePlace(character, note)), index++));
    tally_->setText(QString("%1 OK, %2 to redo, %3 not marked").arg(counts[1]).arg(counts[2]).arg(counts[0]));
}

} // namespace rigscope
