#include "widgets/panels/clip_panel.h"

#include "widgets/assign.h"
#include "widgets/panels/file_dialogs.h"

#include <QStyledItemDelegate>

namespace rigscope {
namespace {

/// Gives a clip's thumbnail more room than a file's badge, in rows of one height.
class ThumbnailRows : public QStyledItemDelegate {
public:
    ThumbnailRows(const ViewState& view, QObject* parent) : QStyledItemDelegate(parent), view_(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QSize usual = QStyledItemDelegate::sizeHint(option, index);
        return {usual.width(), view_.options().thumbnails ? side : usual.height()};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.parent().isValid() && !option->icon.isNull()) option->decorationSize = {side, side};
    }

private:
    static constexpr int side = 30;

    const ViewState& view_;
};

} // namespace

ClipPanel::ClipPanel(Editor& editor)
    : editor_(editor), model_(new ClipModel(editor.document, this)), filtered_(new QSortFilterProxyModel(this)),
      list_(new ItemList("clips", filtered_)) {
    filtered_->setSourceModel(model_);
    filtered_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    filtered_->setRecursiveFilteringEnabled(true);
    list_->setColumnDigits({5, 6});
    list_->setItemDelegate(new ThumbnailRows(editor.view, this));
    list_->setTextElideMode(Qt::ElideRight);
    list_->setProperty("leavesSidewaysKeys", true);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QLineEdit* filter = filterField("Filter clips");

    QAction* add = makeAction(
        this, {"&Add Clip Files…", "Play other files' clips on this character", "add", {QKeySequence("Ctrl+Shift+O")}},
        [this] {
            askForFiles(this, "Add Clip Files", modelFilter(), true,
                        [this](const Paths& paths) { addClipFiles(editor_, paths); });
        });
    QAction* promote =
        makeAction(this, {"Use File as Character", "Make the file that is selected in the clip list the character"},
                   [this] { switchCharacter(editor_, currentSource()); });
    QAction* remove = makeAction(
        this, {"Remove Clip File", "Take the file that is selected in the clip list out of the workspace"}, [this] {
            editor_.document.edit("Remove Clip File", [index = currentSource() - 1](Workspace& workspace) {
                workspace.clipFiles.erase(workspace.clipFiles.begin() + index);
            });
        });
    list_->addActions({add, promote, remove});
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
    connect(&editor.document, &Document::characterChanged, this, [this, enable] {
        arrange();
        enable();
    });
    // In Blend mode a click only chooses the clip that the + buttons add.
    connect(list_, &QAbstractItemView::doubleClicked, this, [this] {
        if (editor_.playback.blend()) editor_.view.set(&ViewOptions::mode, Mode::preview);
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
    showCurrent();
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
    const int count = editor_.character().clips.size();
    const int from = editor_.playback.clipIndex().value_or(0);
    for (int steps = 1; steps <= count; ++steps)
        if (const int clip = (from + direction * steps + count) % count;
            filtered_->mapFromSource(model_->indexOfClip(clip)).isValid()) {
            editor_.playback.selectClip(clip);
            return;
        }
}

} // namespace rigscope
