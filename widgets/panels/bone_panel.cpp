#include "widgets/panels/bone_panel.h"

#include "engine/model/hierarchy.h"
#include "widgets/document/edit_actions.h"
#include "widgets/document/option_actions.h"
#include "widgets/panels/name_editor.h"
#include "widgets/text.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QScopedValueRollback>

namespace rigscope {

namespace {

/// A hidden bone stays listed only above one that is shown.
class ShownBones : public QSortFilterProxyModel {
public:
    ShownBones(const BoneFilter& bones, QObject* parent) : QSortFilterProxyModel(parent), bones_(bones) {}

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
        return !bones_.hides(BoneModel::nodeAt(sourceModel()->index(row, 0, parent)).value_or(0)) &&
               QSortFilterProxyModel::filterAcceptsRow(row, parent);
    }

private:
    const BoneFilter& bones_;
};

} // namespace

BonePanel::BonePanel(Editor& editor)
    : editor_(editor), model_(new BoneModel(editor.document, editor.bones, this)),
      filtered_(new ShownBones(editor.bones, this)), tree_(new ItemList("bones", filtered_)) {
    filtered_->setSourceModel(model_);
    filtered_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    filtered_->setRecursiveFilteringEnabled(true);
    tree_->setRootIsDecorated(true);
    tree_->setColumnDigits({5});
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QLineEdit* filter = filterField("Filter bones");
    leadInto(filter, tree_);
    addViewActions();
    QMenu* hiding = makeMenu(this, "Hide");
    hiding->addActions(viewActions_);
    QHBoxLayout* top =
        row({filter, menuButton("Hide", "Hide control, end or chosen bones, and namespaces", hiding)}, 4);
    top->setContentsMargins(6, 0, 6, 0);
    setLayout(column({top, tree_}));

    const auto copy = [this](bool wholePath) {
        const Skeleton& skeleton = editor_.character().skeleton();
        if (const std::optional<int> node = editor_.selection.node())
            QApplication::clipboard()->setText(
                qs(wholePath ? skeleton.path(*node) : editor_.enginePreview.boneName(*node)));
    };
    tree_->setItemDelegate(new NameEditor(this));
    tree_->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::DoubleClicked);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setProperty("usesRenameKey", true);
    connect(model_, &BoneModel::nameEdited, this,
            [this](int node, const std::string& name) { renameBone(editor_, node, name); });
    const auto rename = [this, filter] {
        if (!tree_->currentIndex().isValid()) filter->clear();
        parentWidget()->show();
        tree_->edit(tree_->currentIndex().siblingAtColumn(BoneModel::name));
    };
    addActions({makeAction(this,
                           {"Rename &Bone",
                            "Give the selected bone another name; in the tree, F2 does too",
                            {},
                            {QKeySequence("Shift+F2")}},
                           rename),
                makeAction(this, {"Copy Bone &Name", "Copy the selected bone's name", {}, {QKeySequence::Copy}},
                           [copy] { copy(false); }),
                makeAction(this,
                           {"Copy Bone &Path",
                            "Copy the names from the root down to the selected bone",
                            {},
                            {QKeySequence("Ctrl+Shift+C")}},
                           [copy] { copy(true); })});
    tree_->addActions(actions() + QList{makeSeparator(this)} + viewActions_);
    connect(&editor.bones, &BoneFilter::hiddenChanged, this, [this] {
        const QScopedValueRollback following(following_, true);
        filtered_->invalidate();
        arrange();
    });

    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback following(following_, true);
        filtered_->setFilterFixedString(text);
        arrange();
    });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!following_)
            editor_.selection.selectNode(
                BoneModel::nodeAt(filtered_->mapToSource(tree_->selectionModel()->selectedIndexes().value(0))));
    });
    connect(filtered_, &QAbstractItemModel::modelReset, this, &BonePanel::arrange);
    connect(&editor.playback, &Playback::spanChanged, this, &BonePanel::followMask, Qt::QueuedConnection);
    connect(&editor.document, &Document::rigChanged, this, &BonePanel::followMask);
    connect(&editor.selection, &Selection::layerChanged, this, &BonePanel::followMask);
    connect(model_, &BoneModel::maskEdited, this, [this](const std::set<std::string>& maskedOut) {
        editor_.document.edit("Mask Layer", [&](Workspace& workspace) {
            if (editor_.selection.layer() < std::ssize(workspace.blend.layers))
                workspace.blend.layers.at(editor_.selection.layer()).maskedOut = maskedOut;
        });
    });
    connect(&editor.selection, &Selection::nodeChanged, this, &BonePanel::showSelected);
    connect(&editor.document, &Document::opened, filter, &QLineEdit::clear);
    connect(&editor.document, &Document::opened, tree_, &QAbstractItemView::scrollToTop);
    arrange();
}

void BonePanel::addViewActions() {
    QAction* hide = makeAction(
        this,
        {"Hide Selected Bone", "Hide it and all below it, in the viewport and the tree", {}, {QKeySequence("Shift+H")}},
        [this] {
            const Skeleton& skeleton = editor_.character().skeleton();
            const int top = editor_.selection.node().value_or(noNode);
            editor_.selection.selectNode({});
            editor_.document.edit("Hide Bone", [&](Workspace& workspace) {
                for (int node = std::max(top, 0); top != noNode && node < skeleton.size(); ++node)
                    if (carries(skeleton, top, node)) workspace.hiddenBones.insert(skeleton.label(node));
            });
        });
    QAction* unhide = makeAction(
        this, {"Show Hidden Bones", "Show the bones that you hid one by one", {}, {QKeySequence("Ctrl+Shift+H")}},
        [this] {
            editor_.document.edit("Show Hidden Bones", [](Workspace& workspace) { workspace.hiddenBones.clear(); });
        });
    const auto enable = [this, hide, unhide] {
        hide->setEnabled(editor_.selection.node().has_value());
        unhide->setEnabled(!editor_.workspace().hiddenBones.empty());
    };
    enable();
    connect(&editor_.selection, &Selection::nodeChanged, this, enable);
    connect(&editor_.document, &Document::changed, this, enable);
    ViewState& view = editor_.view;
    viewActions_ = {
        optionToggle(this, view, &ViewOptions::hidesControlBones,
                     {"Hide Control Bones", "Hide IK targets, poles and controls that move no vertex"}),
        optionToggle(this, view, &ViewOptions::hidesEndBones,
                     {"Hide End Bones", "Hide the leaves that only mark a bone's tip"}),
        optionToggle(this, view, &ViewOptions::hidesNamespaces, {"Hide Namespaces", "Show mixamorig:Hips as Hips"}),
        hide, unhide};
}

std::optional<int> BonePanel::nodeAt(QPoint position) const {
    return BoneModel::nodeAt(filtered_->mapToSource(tree_->indexAt(tree_->viewport()->mapFrom(this, position))));
}

void BonePanel::followMask() {
    const BlendSetup& blend = editor_.workspace().blend;
    const int layer = editor_.selection.layer();
    const bool masking =
        editor_.playback.blend() && blend.kind == BlendKind::layers && layer >= 0 && layer < std::ssize(blend.layers);
    model_->showMask(masking ? std::optional(blend.layers[layer].maskedOut) : std::nullopt);
}

void BonePanel::arrange() {
    tree_->setIndentation(std::clamp(110 / (model_->depth() + 1), 5, 12));
    tree_->expandAll();
    tree_->setEmptyText(model_->rowCount() == 0 ? "Open a character to see its bones."
                                                : "No bone has that in its name.");
    showSelected();
}

void BonePanel::showSelected() {
    const QScopedValueRollback following(following_, true);
    const QModelIndex index = filtered_->mapFromSource(model_->indexOfNode(editor_.selection.node().value_or(noNode)));
    tree_->setCurrentIndex(index);
    if (index.isValid()) tree_->scrollTo(index);
    for (QAction* action : actions()) action->setEnabled(editor_.selection.node().has_value());
}

} // namespace rigscope
