#include "widgets/panels/problems_panel.h"

#include "widgets/document/fix_actions.h"
#include "widgets/document/my_engines.h"
#include "widgets/panels/check_dialogs.h"
#include "widgets/panels/fix_report.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace rigscope {

namespace {

/// Draws a cell's text as a button. Real ones for thousands of rows would be slow.
class ButtonCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.data().isNull()) return;
        const QRectF button = QRectF(option.rect).adjusted(2.5, 1.5, -6.5, -1.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(theme::tones().accent);
        painter->setBrush(theme::tones().raised);
        painter->drawRoundedRect(button, 4, 4);
        painter->setPen(theme::tones().text);
        painter->drawText(button, Qt::AlignCenter, index.data().toString());
        painter->restore();
    }
};

} // namespace

ProblemsPanel::ProblemsPanel(Editor& editor)
    : editor_(editor), model_(new ProblemModel(editor.document, editor.problems, this)),
      list_(new ItemList("problems", model_)) {
    list_->setColumnDigits({22, 19, 6});
    list_->setItemDelegateForColumn(ProblemModel::fixColumn, new ButtonCells(this));
    list_->header()->hide();
    list_->setTextElideMode(Qt::ElideRight);
    list_->setMinimumHeight(50);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    fix_->setWordWrap(false);
    fix_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    QMenu* engines = makeEngineMenu();
    QAction* bones = makeAction(this, {"&Required Bones…", "List the bones that must exist"},
                                [this] { editRequiredBones(this, editor_); });
    QAction* thresholds = makeAction(this, {"&Thresholds…", "Change where the checks draw their lines"},
                                     [this] { editThresholds(this, editor_.document); });
    mute_ = makeAction(
        this, {"&Mute or Unmute Problem", "Stop reporting the selected problem in this workspace, or start again"},
        [this] {
            editor_.document.edit("Mute Problem", [muted = MutedFinding::of(*current())](Workspace& workspace) {
                if (std::erase(workspace.muted, muted) == 0) workspace.muted.push_back(muted);
            });
        });
    QAction* showMuted = makeToggle(this, {"&Show Muted", "List the muted problems too"},
                                    [this](bool show) { model_->setShowMuted(show); });
    QAction* copy = makeAction(this, {"&Copy Problems", "Copy the listed problems as text"}, [this] {
        QString text;
        for (const Finding& finding : model_->rows())
            text += shown(fmt::format("{}: {}: {} {} [{}]", finding.file.filename().string(),
                                      toString(finding.severity), finding.message, finding.fix, finding.id)) +
                    '\n';
        QApplication::clipboard()->setText(text);
    });
    applyFix_ = makeAction(
        this, {"&Fix Problem", "Add the edit that removes the selected problem", {}, {QKeySequence("Ctrl+Return")}},
        [this] { fixCurrent(); });
    fixAll_ = fixAllAction(this, editor);
    addActions({bones, engines->menuAction(), thresholds, makeSeparator(this), applyFix_, fixAll_, makeSeparator(this),
                mute_, showMuted, copy});
    list_->addActions({applyFix_, mute_, showMuted, copy});
    QHBoxLayout* foot = row({fix_, pushButton(fixAll_), pushButton(mute_), toolButton(showMuted), pushButton(bones),
                             menuButton("Engines", "Also play every clip as these engines would", engines)});
    foot->setStretchFactor(fix_, 1);
    foot->setContentsMargins(8, 0, 6, 3);
    setLayout(column({list_, foot}));
    layout()->setSpacing(3);

    const auto goToCurrent = [this] {
        if (current()) goTo(*current());
        refresh();
    };
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, goToCurrent);
    connect(list_, &QAbstractItemView::clicked, this, [this, goToCurrent](const QModelIndex& index) {
        goToCurrent();
        if (index.column() == ProblemModel::fixColumn) fixCurrent();
    });
    connect(model_, &QAbstractItemModel::modelReset, this, &ProblemsPanel::refresh);
    connect(&editor.problems, &Problems::changed, this, &ProblemsPanel::refresh);
    refresh();
}

QMenu* ProblemsPanel::makeEngineMenu() {
    QMenu* menu = makeMenu(this, "Check for &Engines");
    for (const EngineProfile& engine : editor_.profiles.all()) {
        QAction* action = makeToggle(this, {"Check for " + plainCaption(shown(engine.title)), shown(engine.notes)},
                                     [this, name = engine.name](bool on) {
                                         std::vector<std::string> names = editor_.workspace().engines;
                                         std::erase(names, name);
                                         if (on) names.push_back(name);
                                         chooseEngines(editor_, names);
                                     });
        connect(&editor_.document, &Document::changed, action, [this, action, name = engine.name] {
            action->setChecked(std::ranges::count(editor_.workspace().engines, name) > 0);
        });
        menu->addAction(action);
    }
    return menu;
}

const Finding* ProblemsPanel::current() const {
    const QModelIndexList rows = list_->selectionModel()->selectedRows();
    return rows.empty() ? nullptr : &model_->rows()[rows.front().row()];
}

std::vector<Fix> ProblemsPanel::currentFixes() const {
    if (!current()) return {};
    return fixesFor(editor_.document.scene(), enginesOf(editor_.workspace(), editor_.profiles), *current());
}

void ProblemsPanel::fixCurrent() {
    const std::vector<Fix> fixes = currentFixes();
    if (fixes.size() == 1) makeFix(editor_, fixes.front());
    if (fixes.size() <= 1) return;
    QMenu* choices = makeMenu(this, "Fixes");
    choices->setAttribute(Qt::WA_DeleteOnClose);
    for (const Fix& fix : fixes)
        choices->addAction(makeAction(choices, {plainCaption(shown(fix.title)), "Fix it this way"},
                                      [this, fix] { makeFix(editor_, fix); }));
    choices->popup(list_->viewport()->mapToGlobal(
        list_->visualRect(list_->currentIndex().siblingAtColumn(ProblemModel::fixColumn)).bottomLeft()));
}

void ProblemsPanel::goTo(const Finding& finding) {
    const Character& character = editor_.character();
    std::optional<int> node;
    for (const ClipSource& source : character.sources) {
        // A clip file's finding names its own bone, which may be bound to one of another name.
        const std::optional<int> own =
            source.model && source.file == finding.file ? source.model->skeleton.find(finding.bone) : std::nullopt;
        if (const int bound =
                own ? matchNames(character.skeleton(), source.model->skeleton, source.boneMap)[*own].node : noNode;
            bound != noNode)
            node = bound;
    }
    if (!node) node = findLabelled(character.skeleton(), finding.bone);
    editor_.selection.selectNode(
        node || finding.suggestions.empty() ? node : character.skeleton().find(finding.suggestions.front()));
    editor_.selection.lightVertices(finding.vertices);
    if (!finding.engine.empty())
        editor_.view.set(&ViewOptions::previewEngine,
                         engineAsChosen(editor_.workspace(), editor_.profiles, finding.engine));
    // Joints in another order show only side by side.
    if (const auto source = std::ranges::find(character.sources, finding.file, &ClipSource::file);
        finding.id == "joint-order" && source != character.sources.end()) {
        editor_.comparison.show(static_cast<int>(source - character.sources.begin()));
    }
    if (finding.id == "doubtful-role" || finding.id == "retarget-failed") {
        const auto source = std::ranges::find_if(character.sources, [&](const ClipSource& file) {
            return std::ranges::count(file.retargetFindings, finding) > 0;
        });
        if (source != character.sources.end())
            editor_.comparison.show(static_cast<int>(source - character.sources.begin()),
                                    Comparison::Aspect::retargeting);
    }
    const std::optional<int> clip = character.clipOf(finding);
    if (!clip) return;
    editor_.view.set(&ViewOptions::pose, PoseKind::animated);
    editor_.playback.selectClip(*clip);
    if (!finding.time) return;
    editor_.playback.setPlaying(false);
    editor_.playback.seek(*finding.time);
}

void ProblemsPanel::refresh() {
    const Finding* finding = current();
    const QString idle = model_->rows().empty() ? "" : "Click a problem to see where it is and how to fix it.";
    QStringList ways;
    for (const Fix& fix : currentFixes())
        ways << shown(fix.title) + (fix.effect == Fix::Effect::changesLook ? " (changes the look)" : "");
    const QString offer = ways.empty() ? "" : "Fix: " + ways.join(", or ") + ". In the source: ";
    fix_->setText(finding ? offer + shown(finding->fix) : idle);
    applyFix_->setEnabled(!ways.empty());
    fixAll_->setEnabled(std::ranges::any_of(model_->rows(), &Finding::isFixable));
    fix_->setToolTip(plainTip(fix_->text()));
    mute_->setEnabled(finding != nullptr);
    mute_->setIconText(finding && editor_.workspace().isMuted(*finding) ? "Unmute" : "Mute");
    const char* done = editor_.document.isEmpty() ? "Open a character to check it."
                                                  : "No problems. Add required bones or engines to check more.";
    list_->setEmptyText(editor_.problems.isChecking() ? "Checking…" : done);
}

} // namespace rigscope
