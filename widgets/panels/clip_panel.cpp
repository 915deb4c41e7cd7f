#include "widgets/panels/clip_panel.h"

#include "engine/scene/skipped_edits.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/assign.h"
#include "widgets/document/edit_actions.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/name_editor.h"
#include "widgets/text.h"

#include <QCollator>
#include <QHeaderView>

namespace rigscope {
namespace {

/// Sorts the clips within their files, with "Attack 2" before "Attack 10". The files keep their order.
class SortedClips : public QSortFilterProxyModel {
public:
    explicit SortedClips(QObject* parent) : QSortFilterProxyModel(parent) {
        setSortRole(ClipModel::sortRole);
        names_.setNumericMode(true);
        names_.setCaseSensitivity(Qt::CaseInsensitive);
    }

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        if (!left.parent().isValid()) return false;
        if (left.column() != ClipModel::name) return QSortFilterProxyModel::lessThan(left, right);
        return names_(left.data(sortRole()).toString(), right.data(sortRole()).toString());
    }

private:
    QCollator names_{QLocale(QLocale::English)};
};

/// Gives a clip's thumbnail more room than a file's badge, in rows of one height, and cuts names where they are alike.
class ThumbnailRows : public NameEditor {
public:
    ThumbnailRows(const ViewState& view, QObject* parent) : NameEditor(parent), view_(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QSize usual = NameEditor::sizeHint(option, index);
        return {usual.width(), view_.options().thumbnails ? side : usual.height()};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        NameEditor::initStyleOption(option, index);
        if (!index.parent().isValid() || index.column() != ClipModel::name) return;
        if (!option->icon.isNull()) option->decorationSize = {side, side};
        constexpr int margins = 14;
        const int room = option->rect.width() - margins - (option->icon.isNull() ? 0 : side + 4);
        const auto neighbour = [&](int step) { return index.siblingAtRow(index.row() + step).data().toString(); };
        if (room > 0)
            option->text = elidedAmong(option->text, {neighbour(-1), neighbour(1)}, option->fontMetrics, room);
    }

private:
    static constexpr int side = 23;

    const ViewState& view_;
};

} // namespace

ClipPanel::ClipPanel(Editor& editor)
    : editor_(editor), model_(new ClipModel(editor.document, editor.problems, this)), filtered_(new SortedClips(this)),
      list_(new ItemList("clips", filtered_)) {
    filtered_->setSourceModel(model_);
    filtered_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    filtered_->setRecursiveFilteringEnabled(true);
    list_->header()->setMinimumSectionSize(20);
    list_->setColumnDigits({2, 2, 5, 6});
    list_->header()->setSortIndicatorClearable(true);
    list_->sortByColumn(-1, Qt::AscendingOrder);
    list_->setSortingEnabled(true);
    connect(filtered_, &QAbstractItemModel::layoutChanged, this, &ClipPanel::publishOrder);
    list_->setItemDelegate(new ThumbnailRows(editor.view, this));
    list_->setTextElideMode(Qt::ElideRight);
    list_->setProperty("leavesSidewaysKeys", true);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QLineEdit* filter = filterField("Filter clips");

    QAction* add = makeAction(
        this, {"&Add Clip Files…", "Play other files' clips on this character", "add", {QKeySequence("Ctrl+Shift+O")}},
        [this] {
            askForFiles(
                this, "Add Clip Files", modelFilter(), true,
                [this](const Paths& paths) { addClipFiles(editor_, paths); }, editor_.character().sources.back().file);
        });
    QAction* promote =
        makeAction(this, {"Use File as Character", "Make the file that is selected in the clip list the character"},
                   [this] { switchCharacter(editor_, editor_.character().sources[currentSource()].file); });
    QAction* remove = makeAction(
        this, {"Remove Clip File", "Take the file that is selected in the clip list out of the workspace"}, [this] {
            editor_.document.edit("Remove Clip File", [this](Workspace& workspace) {
                workspace.removeClipFile(editor_.character().sources[currentSource()].file);
            });
        });
    fileActions_ = {add, promote, remove};
    addEditActions();
    list_->addActions(editActions_.mid(0, 2) + QList{makeSeparator(this)} + fileActions_);
    addActions({makeAction(this, {"Previous Clip", "Play the clip above", {}, {Qt::Key_Up}}, [this] { step(-1); }),
                makeAction(this, {"Next Clip", "Play the clip below", {}, {Qt::Key_Down}}, [this] { step(1); }),
                makeAction(this, {"Find Clip", "Type to filter the clip list", {}, {QKeySequence::Find}}, [filter] {
                    filter->setFocus();
                    filter->selectAll();
                })});
    const auto enable = [this, add, promote, remove] {
        add->setEnabled(!editor_.document.isEmpty());
        promote->setEnabled(currentSource() > 0 && editor_.character().sources[currentSource()].model);
        remove->setEnabled(currentSource() > 0);
    };
    QHBoxLayout* top = row({filter, toolButton(add)}, 2);
    top->setContentsMargins(6, 0, 4, 0);
    setLayout(column({top, list_}));

    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        // The view would move on to another row as rows vanish, and so change the clip.
        list_->selectionModel()->clear();
        filtered_->setFilterFixedString(text);
        arrange();
    });
    connect(filter, &QLineEdit::returnPressed, this, [this] {
        if (!list_->currentIndex().isValid()) step(1);
        list_->setFocus();
    });
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, enable](const QModelIndex& current) {
                if (const std::optional<int> clip = model_->clipAt(filtered_->mapToSource(current)))
                    editor_.playback.selectClip(*clip);
                enable();
            });
    connect(&editor.playback, &Playback::clipChanged, this, &ClipPanel::showCurrent, Qt::QueuedConnection);
    connect(&editor.document, &Document::clipListChanged, this, &ClipPanel::arrange);
    connect(&editor.document, &Document::changed, this, enable);
    // In Blend mode a click only chooses the clip that the + buttons add.
    connect(list_, &QAbstractItemView::doubleClicked, this, [this] {
        if (editor_.playback.blend()) editor_.view.set(&ViewOptions::mode, Mode());
    });
    connect(&editor.document, &Document::opened, filter, &QLineEdit::clear);
    auto followThumbnails = [this, shown = std::optional<bool>()]() mutable {
        if (!assignChanges(shown, editor_.view.options().thumbnails)) return;
        model_->setThumbnails(shown == true ? &editor_.thumbnails : nullptr);
        arrange();
    };
    followThumbnails();
    connect(&editor.view, &ViewState::changed, this, followThumbnails);
    enable();
}

void ClipPanel::addEditActions() {
    list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    connect(model_, &ClipModel::nameEdited, this,
            [this](int clip, const std::string& name) { renameClip(editor_, editor_.character().refOf(clip), name); });
    QAction* rename =
        makeAction(this, {"Rename Clip", "Give the clip that plays another name", {}, {Qt::Key_F2}}, [this] {
            const QModelIndex row = model_->indexOfClip(editor_.playback.clipIndex().value_or(-1));
            if (!filtered_->mapFromSource(row).isValid()) findChild<QLineEdit*>()->clear();
            parentWidget()->show();
            showCurrent();
            list_->edit(filtered_->mapFromSource(row));
        });
    QAction* inPlace = makeToggle(
        this,
        {"In Place", "Remove the root motion of the clip that plays, and keep its sway", {}, {QKeySequence("Shift+P")}},
        [this](bool on) { setInPlace(editor_, on); });
    QAction* tidy = makeAction(this, {"Remove Skipped Edits", "Give up the edits whose bone or clip is gone"}, [this] {
        editor_.document.whenShown([this] {
            editor_.document.edit("Remove Skipped Edits", [this](Workspace& workspace) {
                workspace = withoutSkippedEdits(editor_.document.scene());
            });
        });
    });
    editActions_ = {rename, inPlace, tidy};
    const auto follow = [=, this] {
        for (QAction* action : {rename, inPlace}) action->setEnabled(editor_.playback.clip() != nullptr);
        inPlace->setChecked(
            findEdit<InPlace>(recipeOf(editor_.document.latestWorkspace(), editor_.playback.clipRef())));
        tidy->setEnabled(!editor_.character().editFaults.empty());
    };
    follow();
    connect(&editor_.playback, &Playback::clipChanged, this, follow);
    connect(&editor_.document, &Document::changed, this, follow);
}

int ClipPanel::currentSource() const {
    const int group = ClipModel::sourceAt(filtered_->mapToSource(list_->currentIndex()));
    return group < std::ssize(editor_.character().sources) ? group : -1;
}

void ClipPanel::arrange() {
    for (int file = 0; file < filtered_->rowCount(); ++file) list_->setFirstColumnSpanned(file, {}, true);
    // A lone file needs no heading.
    const bool lone = model_->rowCount() == 1 && filtered_->rowCount() == 1;
    list_->setRootIndex(lone ? filtered_->index(0, 0) : QModelIndex());
    list_->setRootIsDecorated(!lone);
    list_->setIndentation(lone ? 0 : 12);
    list_->expandAll();
    list_->setEmptyText(editor_.character().clips.empty() ? "No clips. Drop clip files here, or press +."
                                                          : "No clip has that in its name.");
    publishOrder();
    showCurrent();
}

void ClipPanel::resizeEvent(QResizeEvent* /*event*/) {
    // The names need the room more.
    list_->setColumnHidden(ClipModel::frames, width() < fontMetrics().horizontalAdvance('0') * 54);
}

void ClipPanel::publishOrder() {
    std::vector<int> clips;
    for (int group = 0; group < filtered_->rowCount(); ++group) {
        const QModelIndex file = filtered_->index(group, 0);
        for (int row = 0; row < filtered_->rowCount(file); ++row)
            if (const std::optional<int> clip = model_->clipAt(filtered_->mapToSource(filtered_->index(row, 0, file))))
                clips.push_back(*clip);
    }
    editor_.selection.setListedClips(std::move(clips));
}

void ClipPanel::showCurrent() {
    const QModelIndex current =
        filtered_->mapFromSource(model_->indexOfClip(editor_.playback.clipIndex().value_or(-1)));
    if (!current.isValid()) return;
    list_->setCurrentIndex(current);
    list_->scrollTo(current);
}

void ClipPanel::step(int direction) {
    // Out of the filter, so that the space bar plays what was found.
    if (isAncestorOf(window()->focusWidget())) list_->setFocus();
    const std::vector<int>& clips = editor_.selection.listedClips();
    if (clips.empty()) return;
    const std::ptrdiff_t count = std::ssize(clips);
    const std::ptrdiff_t from = std::ranges::find(clips, editor_.playback.clipIndex()) - clips.begin();
    editor_.playback.selectClip(clips[from == count && direction > 0 ? 0 : (from + direction + count) % count]);
}

} // namespace rigscope
