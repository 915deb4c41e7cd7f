#include "widgets/panels/verdict_panel.h"

#include "widgets/document/my_engines.h"
#include "widgets/document/sample_files.h"
#include "widgets/panels/check_dialogs.h"
#include "widgets/panels/fix_report.h"
#include "widgets/text.h"

#include <QHeaderView>

namespace rigscope {

VerdictPanel::VerdictPanel(Editor& editor)
    : editor_(editor), model_(new VerdictModel(editor.problems, this)), table_(new ItemList("verdicts", model_)) {
    table_->setSelectionBehavior(QAbstractItemView::SelectItems);
    table_->setAllColumnsShowFocus(false);
    table_->setMinimumHeight(50);
    table_->header()->setStretchLastSection(false);
    cause_->setObjectName("verdictCause");
    cause_->setFixedHeight(2 * fontMetrics().lineSpacing());
    cause_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QAction* choose = makeAction(this, {"C&hoose Engines…", "Pick the engines that you ship on"},
                                 [this] { editEngines(this, editor_); });
    QMenu* anyEngine = makeMenu(this, "Make It &Work In");
    for (const EngineProfile& engine : editor.profiles.all())
        anyEngine->addAction(makeAction(
            this,
            {"Make It Work in " + plainCaption(shown(engine.title)), "Apply all that it needs, and check the result"},
            [this, name = engine.name] { makeItWork(this, editor_, name); }));
    connect(&editor.document, &Document::changed, anyEngine,
            [&editor, anyEngine] { anyEngine->setEnabled(editor.character().authoredModel != nullptr); });
    anyEngine->setEnabled(false);
    addActions({choose, anyEngine->menuAction()});
    makeWork_ = makeAction(this, {"Make It Work", "Apply all that this engine needs, and check the result"}, [this] {
        if (const EngineVerdict* verdict = engineToFix())
            makeItWork(this, editor_, engineAsChosen(editor_.workspace(), editor_.profiles, verdict->engine.name));
    });
    QAction* leave = makeAction(this, {"Hide Engine", "Show only the character as it was authored"},
                                [&editor] { editor.view.set(&ViewOptions::previewEngine, ""); });
    leave->setEnabled(false);
    connect(&editor.enginePreview, &EnginePreview::changed, leave,
            [&editor, leave] { leave->setEnabled(editor.enginePreview.engine() != nullptr); });
    QHBoxLayout* foot = row({cause_, pushButton(makeWork_), pushButton(leave), pushButton(choose)});
    foot->setStretchFactor(cause_, 1);
    foot->setContentsMargins(8, 0, 6, 3);
    setLayout(column({table_, foot}));
    layout()->setSpacing(3);

    connect(table_, &QAbstractItemView::clicked, this, &VerdictPanel::goTo);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) { goTo(selected.indexes().value(0)); });
    connect(&editor.problems, &Problems::changed, this, [this] {
        refresh();
        for (int section = 0; section < model_->columnCount(); ++section) {
            table_->resizeColumnToContents(section);
            table_->setColumnWidth(section, table_->columnWidth(section) + 10);
        }
    });
    connect(&editor.document, &Document::opened, this, &VerdictPanel::askOnce);
    connect(&editor.playback, &Playback::clipChanged, this, &VerdictPanel::scrollToClip);
    connect(model_, &QAbstractItemModel::modelReset, this, &VerdictPanel::scrollToClip, Qt::QueuedConnection);
    refresh();
}

void VerdictPanel::showEvent(QShowEvent* /*event*/) {
    scrollToClip();
}

void VerdictPanel::scrollToClip() {
    table_->scrollTo(model_->index(editor_.playback.clipIndex().value_or(0), 0));
}

void VerdictPanel::askOnce() {
    if (myEngines() || editor_.document.isEmpty() || !editor_.workspace().engines.empty() ||
        editor_.workspace().character.parent_path() == sampleFiles().sword.parent_path())
        return;
    rememberEngines({});
    editor_.notices.post({.text = "Which engines do you ship on? Rigscope can show what each would really draw.",
                          .choices = {{"Choose Engines…", [this] { editEngines(this, editor_); }}},
                          .staysUntilAnswered = true,
                          .isMoot = [this] { return !editor_.workspace().engines.empty(); }});
}

void VerdictPanel::goTo(const QModelIndex& index) {
    refresh();
    if (!index.isValid()) return;
    const std::optional<int> clip = editor_.character().find(model_->clipAt(index.row()));
    editor_.view.set(&ViewOptions::pose, PoseKind::animated);
    if (clip) editor_.playback.selectClip(*clip);
    const EngineVerdict* engine = model_->engineAt(index.column());
    if (!engine) return;
    editor_.view.set(&ViewOptions::mode, Mode());
    editor_.view.set(&ViewOptions::previewEngine,
                     engineAsChosen(editor_.workspace(), editor_.profiles, engine->engine.name));
    if (const engines::ClipVerdict& verdict = engine->atRow(index.row()); verdict.plays == engines::Plays::differs)
        editor_.playback.pauseAt(verdict.time);
}

const EngineVerdict* VerdictPanel::engineToFix() const {
    const auto goesWrong = [](const EngineVerdict& engine) {
        const auto isWrong = [](const engines::ClipVerdict& verdict) { return verdict.plays != engines::Plays::same; };
        return (engine.atRest && isWrong(*engine.atRest)) || std::ranges::any_of(engine.clips, isWrong);
    };
    const QModelIndex selected = table_->selectionModel()->selectedIndexes().value(0);
    if (const EngineVerdict* chosen = selected.isValid() ? model_->engineAt(selected.column()) : nullptr;
        chosen && goesWrong(*chosen))
        return chosen;
    const std::vector<EngineVerdict>& all = editor_.problems.verdicts();
    const auto first = std::ranges::find_if(all, goesWrong);
    return first == all.end() ? nullptr : &*first;
}

void VerdictPanel::refresh() {
    const EngineVerdict* toFix = engineToFix();
    makeWork_->setEnabled(toFix != nullptr);
    makeWork_->setIconText(toFix ? "Make It Work in " + shown(toFix->engine.title) : "Make It Work");
    const engines::ClipVerdict* verdict = model_->verdictAt(table_->selectionModel()->selectedIndexes().value(0));
    QString text = model_->rowCount() > 0 ? "Click a cell to see that engine's picture at its worst moment." : "";
    if (verdict)
        text = verdict->causes.empty() ? "The selected clip plays as it was authored."
                                       : shown(verdict->causes.front().message);
    cause_->setText(text);
    cause_->setToolTip(plainTip(text));
    table_->header()->setVisible(model_->rowCount() > 0);
    const char* idle = editor_.document.isEmpty()
                           ? "Open a character to see how engines play it."
                           : "Choose the engines that you ship on, to see how each plays every clip.";
    table_->setEmptyText(editor_.workspace().engines.empty() || editor_.document.isEmpty() ? idle
                                                                                           : "Playing the clips…");
}

} // namespace rigscope
