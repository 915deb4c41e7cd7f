#include "widgets/modes/review/versions_panel.h"

#include "widgets/document/option_actions.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/row_styles.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

QString describeChange(const BoneChange& change) {
    QStringList parts;
    if (change.degrees >= 0.05F) parts << "rotated by " + fixed(change.degrees, 1) + "°";
    if (change.distance >= 5e-5F) parts << "moved by " + inMetres(change.distance);
    if (change.isScaled) parts << "scaled";
    if (change.isReparented) parts << "has another parent";
    return parts.join(", ");
}

QString describeChange(const MeshChange& change) {
    QStringList parts;
    for (const std::string& aspect : change.aspects)
        parts << (aspect == "shape" ? "shape, by up to " + inMetres(change.distance) : qs(aspect));
    return parts.join(", ");
}

} // namespace

VersionsPanel::VersionsPanel(Editor& editor) : editor_(editor) {
    list_->useTwoLines();
    list_->setRootIsDecorated(true);
    summary_->setObjectName("versions");
    summary_->setWordWrap(true);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QAction* choose =
        makeAction(this, {"Compare with Older Version…", "Choose an older export of this character"}, [this] {
            askForFiles(
                this, "Choose the Older Version", modelFilter(), false,
                [this](const Paths& files) { editor_.versions.compareWith(files[0]); }, editor_.workspace().character);
        });
    swap_ =
        makeAction(this, {"Swap Versions", "Make the older file the character"}, [this] { editor_.versions.swap(); });
    stop_ = makeAction(this, {"Stop Comparing", "Show the character alone again"}, [this] { editor_.versions.stop(); });
    QAction* overlay = optionToggle(this, editor.view, &ViewOptions::overlaysVersions,
                                    {"Overlay Versions",
                                     "Show the older version see-through in the same place, instead of beside",
                                     {},
                                     {QKeySequence("Shift+V")}});
    QAction* paint = optionToggle(this, editor.view, &ViewOptions::paintsChanges,
                                  {"Paint Changes",
                                   "Colour each vertex by how far it is from the older version's",
                                   {},
                                   {QKeySequence("Shift+D")}});
    for (const auto& [action, caption] :
         {std::pair(choose, "Older Version…"), {swap_, "Swap"}, {stop_, "Stop"}, {overlay, "Overlay"}})
        action->setIconText(caption);
    addActions({choose, swap_, stop_, overlay, paint});

    QHBoxLayout* looks = row({pushButton(overlay), pushButton(paint), Stretch()});
    looks->setContentsMargins(8, 0, 8, 6);
    setLayout(column({column({row({pushButton(choose), Stretch(), pushButton(swap_), pushButton(stop_)}), summary_}, 8),
                      list_, looks}));

    const auto goTo = [this](const QModelIndex& index) {
        if (const int number = index.data(Qt::UserRole).toInt();
            index.isValid() && number >= 0 && editor_.versions.outcome())
            goTo_[number]();
    };
    connect(list_, &QAbstractItemView::clicked, this, goTo);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [goTo](const QItemSelection& now) { goTo(now.indexes().value(0)); });
    connect(&editor.versions, &Versions::changed, this, &VersionsPanel::refresh);
    connect(&editor.document, &Document::changed, this, [this, choose] {
        choose->setEnabled(editor_.character().authoredModel != nullptr);
        stop_->setEnabled(editor_.versions.hasOlder());
    });
    refresh();
}

void VersionsPanel::refresh() {
    const Versions& versions = editor_.versions;
    list_->selectionModel()->clear();
    rows_->setRowCount(0);
    goTo_.clear();
    swap_->setEnabled(!versions.olderFile().empty());
    stop_->setEnabled(versions.hasOlder());
    summary_->setText(versions.failure());
    if (const Versions::Outcome* outcome = versions.outcome()) {
        listChanges(*outcome);
        list_->setEmptyText("Nothing has changed: the clips, bones and meshes are the same.");
    } else {
        list_->setEmptyText(
            versions.isBusy()
                ? "Comparing…"
                : "Choose or drop an older export of this character. Or export it again, and the changes show here.");
    }
    summary_->setVisible(!summary_->text().isEmpty());
}

QStandardItem* VersionsPanel::changeRow(std::string_view name, const QString& detail, std::function<void()> goTo) {
    goTo_.emplace_back([this, goTo = std::move(goTo)] {
        editor_.view.set(&ViewOptions::grid, false);
        goTo();
    });
    return twoLineItem({}, shown(name), detail, static_cast<int>(goTo_.size()) - 1);
}

void VersionsPanel::addSection(const QString& title, const QList<QStandardItem*>& changes) {
    if (changes.empty()) return;
    QStandardItem* section = twoLineItem({}, QString("%1 (%2)").arg(title).arg(changes.size()), {}, -1);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    section->setFont(bold);
    section->appendRows(changes);
    rows_->appendRow(section);
    // A long list would push the other sections out of sight.
    list_->setExpanded(section->index(), changes.size() <= 12);
}

void VersionsPanel::listChanges(const Versions::Outcome& outcome) {
    const Character& character = editor_.character();
    const VersionDiff& diff = outcome.diff;
    summary_->setText(QString("%1 against %2.")
                          .arg(fileNameOf(character.model->file), editor_.versions.olderFile().empty()
                                                                      ? "what it was before the last reload"
                                                                      : outcome.title));
    const auto showAtRest = [this](std::optional<int> node) {
        editor_.view.set(&ViewOptions::pose, PoseKind::rest);
        editor_.selection.selectNode(node);
    };

    QList<QStandardItem*> rows;
    for (const MotionChange& change : diff.motion) {
        const QString angle = change.degrees >= 0.05F ? " by " + fixed(change.degrees, 1) + "°" : "";
        rows << changeRow(
            character.clipTitle(change.clip),
            QString("%1%2 at %3 s; up to %4")
                .arg(editor_.bones.nameOf(change.node), angle, fixed(change.time, 2), inMetres(change.distance)),
            [this, change] {
                editor_.view.set(&ViewOptions::pose, PoseKind::animated);
                editor_.playback.selectClip(change.clip);
                editor_.playback.pauseAt(change.time);
                editor_.selection.selectNode(change.node);
            });
    }
    addSection("Clips that move differently", std::exchange(rows, {}));
    for (const MeshChange& change : diff.meshes)
        rows << changeRow(character.meshNames[change.instance], describeChange(change),
                          [showAtRest] { showAtRest({}); });
    addSection("Meshes that changed", std::exchange(rows, {}));
    for (const BoneChange& change : diff.bones)
        rows << changeRow(character.skeleton().label(change.node), describeChange(change),
                          [showAtRest, change] { showAtRest(change.node); });
    addSection("Bones that rest differently", std::exchange(rows, {}));
    for (const std::string& sentence : diff.leftOut) rows << twoLineItem({}, shown(sentence), {}, -1);
    addSection("Not compared in full", rows);
}

} // namespace rigscope
