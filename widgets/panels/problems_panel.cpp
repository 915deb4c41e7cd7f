#include "widgets/panels/problems_panel.h"

#include "engine/core/text.h"
#include "widgets/document/fix_actions.h"
#include "widgets/document/my_engines.h"
#include "widgets/panels/check_dialogs.h"
#include "widgets/panels/fix_report.h"
#include "widgets/panels/go_to_finding.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QClipboard>

namespace rigscope {

ProblemsPanel::ProblemsPanel(Editor& editor)
    : editor_(editor), model_(new ProblemModel(editor.document, editor.problems, this)),
      list_(new ItemList("problems", model_)) {
    list_->useTwoLines(4);
    list_->setRootIsDecorated(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    setLayout(column({addFilters(), list_, addDetails(), addActionsAndButtons()}));

    const auto goToSelected = [this] {
        const QModelIndexList rows = list_->selectionModel()->selectedRows();
        refresh();
        if (rows.size() == 1) goToFinding(editor_, selected().front());
    };
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, goToSelected);
    connect(list_, &QAbstractItemView::clicked, this, [this, goToSelected](const QModelIndex& index) {
        const bool isOnButton = index.column() == ProblemModel::fixColumn;
        goToSelected();
        if (isOnButton) fixSelected();
    });
    connect(list_, &QTreeView::expanded, this,
            [this](const QModelIndex& row) { unfolded_.insert(row.data(ProblemModel::groupRole).toString()); });
    connect(list_, &QTreeView::collapsed, this,
            [this](const QModelIndex& row) { unfolded_.erase(row.data(ProblemModel::groupRole).toString()); });
    connect(&editor.document, &Document::opened, this, [this] { unfolded_.clear(); });
    connect(model_, &QAbstractItemModel::modelReset, this, &ProblemsPanel::unfold);
    connect(&editor.problems, &Problems::changed, this, &ProblemsPanel::refresh);
    refresh();
}

QLayout* ProblemsPanel::addFilters() {
    QLineEdit* text = filterField("Filter problems");
    text->setToolTip("Shows only the problems whose message, kind, bone, clip or file has this text");
    leadInto(text, list_);
    QComboBox* severity = comboBox("leastSeverity", "The mildest problems to list", {"All", "Warnings", "Errors"});
    QComboBox* grouping = comboBox("problemGrouping", "Which problems stand under one row",
                                   {"By kind", "By clip", "By file", "Ungrouped"});
    const auto apply = [=, this] {
        model_->setFilter({text->text(), static_cast<Severity>(severity->currentIndex()),
                           static_cast<ProblemModel::Grouping>(grouping->currentIndex()), model_->filter().showsMuted});
    };
    connect(text, &QLineEdit::textChanged, this, apply);
    for (const QComboBox* box : {severity, grouping}) connect(box, &QComboBox::currentIndexChanged, this, apply);
    connect(&editor_.document, &Document::opened, text, &QLineEdit::clear);
    QHBoxLayout* filters = row({text, severity, grouping}, 4);
    filters->setContentsMargins(6, 6, 6, 0);
    return filters;
}

QWidget* ProblemsPanel::addDetails() {
    advice_->setObjectName("problemAdvice");
    for (QLabel* text : {message_, advice_, place_}) {
        text->setWordWrap(true);
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    QVBoxLayout* lines = column({message_, advice_, place_, Stretch()});
    lines->setContentsMargins(8, 0, 8, 0);
    QWidget* details = scrolling(widgetOf(lines));
    details->setFixedHeight(9 * fontMetrics().height() + 12);
    return details;
}

QLayout* ProblemsPanel::addActionsAndButtons() {
    QMenu* engines = makeEngineMenu();
    QAction* bones = makeAction(this, {"&Required Bones…", "List the bones that must exist"},
                                [this] { editRequiredBones(this, editor_); });
    QAction* budget = makeAction(this, {"&Budget…", "Limit the triangles, bones, materials and texture memory"},
                                 [this] { editBudget(this, editor_.document); });
    QAction* thresholds = makeAction(this, {"&Thresholds…", "Change the limits at which the checks report a problem"},
                                     [this] { editThresholds(this, editor_.document); });
    mute_ = makeAction(
        this, {"&Mute or Unmute Problem", "Stop reporting the selected problems in this workspace, or start again"},
        [this] { muteSelected(false); });
    muteKind_ = makeAction(
        this,
        {"Mute or Unmute &Kind", "Stop reporting any problem of the selected kinds, new ones too, or start again"},
        [this] { muteSelected(true); });
    QAction* showMuted = makeToggle(this, {"&Show Muted", "List the muted problems too"}, [this](bool show) {
        ProblemModel::Filter filter = model_->filter();
        filter.showsMuted = show;
        model_->setFilter(filter);
    });
    QAction* copy = makeAction(this, {"&Copy Problems", "Copy the listed problems as text"}, [this] {
        QString text;
        for (const Finding& finding : model_->listed())
            text += shown(fmt::format("{}: {}: {} {} [{}]", finding.file.filename().string(),
                                      toString(finding.severity), finding.message, finding.fix, finding.id)) +
                    '\n';
        QApplication::clipboard()->setText(text);
    });
    applyFix_ = makeAction(
        this, {"&Fix Problem", "Add the edits that remove the selected problems", {}, {QKeySequence("Ctrl+Return")}},
        [this] { fixSelected(); });
    applyFix_->setIconText("Fix");
    fixAll_ = fixAllAction(this, editor_);
    addActions({bones, engines->menuAction(), budget, thresholds, makeSeparator(this), applyFix_, fixAll_,
                makeSeparator(this), mute_, muteKind_, showMuted, copy});
    list_->addActions({applyFix_, mute_, muteKind_, showMuted, copy});

    QVBoxLayout* buttons = column(
        {row({pushButton(applyFix_), pushButton(fixAll_), Stretch(), pushButton(mute_), pushButton(muteKind_)}, 4),
         row({pushButton(bones), menuButton("Engines", "Also play every clip as these engines would", engines),
              Stretch(), toolButton(showMuted)},
             4)});
    buttons->setContentsMargins(6, 0, 6, 6);
    return buttons;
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

Findings ProblemsPanel::selected() const {
    return model_->findingsAt(list_->selectionModel()->selectedRows());
}

std::vector<Fix> ProblemsPanel::fixesOf(const Finding& finding) const {
    return fixesFor(editor_.document.scene(), enginesOf(editor_.workspace(), editor_.profiles), finding);
}

void ProblemsPanel::fixSelected() {
    const Findings findings = selected();
    if (const std::vector<Fix> ways = findings.size() == 1 ? fixesOf(findings[0]) : std::vector<Fix>();
        ways.size() > 1) {
        QMenu* choices = makeMenu(this, "Fixes");
        choices->setAttribute(Qt::WA_DeleteOnClose);
        for (const Fix& fix : ways)
            choices->addAction(makeAction(choices, {plainCaption(shown(fix.title)), "Fix it this way"},
                                          [this, fix] { makeFixes(editor_, {fix}); }));
        choices->popup(
            list_->viewport()->mapToGlobal(list_->visualRect(list_->currentIndex().siblingAtColumn(0)).bottomLeft()));
        return;
    }
    // One fix may serve several findings.
    std::set<std::pair<std::string, std::optional<ClipRef>>> made;
    std::vector<Fix> fixes;
    for (const Finding& finding : findings)
        if (const std::vector<Fix> ways = fixesOf(finding);
            !ways.empty() && made.emplace(ways[0].title, ways[0].clip).second)
            fixes.push_back(ways[0]);
    makeFixes(editor_, fixes);
}

void ProblemsPanel::muteSelected(bool wholeKinds) {
    editor_.document.edit(
        wholeKinds ? "Mute Kind" : "Mute Problem", [wholeKinds, findings = selected()](Workspace& workspace) {
            const bool unmutes = std::ranges::all_of(findings, [&](const Finding& finding) {
                return wholeKinds ? workspace.mutedKinds.contains(finding.id) : workspace.isMuted(finding);
            });
            for (const Finding& finding : findings) {
                if (unmutes) {
                    workspace.mutedKinds.erase(finding.id);
                    std::erase(workspace.muted, MutedFinding::of(finding));
                } else if (wholeKinds) {
                    workspace.mutedKinds.insert(finding.id);
                } else if (!workspace.isMuted(finding)) {
                    workspace.muted.push_back(MutedFinding::of(finding));
                }
            }
        });
}

void ProblemsPanel::unfold() {
    constexpr std::size_t fitOnAPage = 7;
    const QSignalBlocker quiet(list_);
    for (int group = 0; group < model_->rowCount(); ++group)
        if (const QModelIndex row = model_->index(group, 0);
            model_->listed().size() <= fitOnAPage || model_->rowCount() == 1 ||
            unfolded_.contains(row.data(ProblemModel::groupRole).toString()))
            list_->expand(row);
    refresh();
}

void ProblemsPanel::refresh() {
    const Findings findings = selected();
    const Workspace& workspace = editor_.workspace();
    const bool isOneKind =
        !findings.empty() && std::ranges::count(findings, findings[0].id, &Finding::id) == std::ssize(findings);
    QStringList advice;
    if (isOneKind) {
        QStringList ways;
        for (const Fix& fix : fixesOf(findings[0]))
            ways << shown(fix.title) + (fix.effect == Fix::Effect::changesLook ? " (changes the look)" : "");
        if (!ways.empty()) advice << "Fix here: " + ways.join(", or ") + ".";
        if (!findings[0].fix.empty())
            advice << (ways.empty() ? "To fix it: " : "Or in the source: ") + shown(findings[0].fix);
    }
    message_->setText(findings.size() == 1 ? shown(findings[0].message)
                                           : qs(counted(findings.size(), "problem") + " selected."));
    message_->setVisible(!findings.empty());
    advice_->setText(advice.join('\n'));
    advice_->setStyleSheet("color: " + theme::tones().accent.name());
    const QString idle =
        model_->listed().empty() || !findings.empty() ? "" : "Click a problem to see where it is and how to fix it.";
    place_->setText(isOneKind ? fileNameOf(findings[0].file) + " · " + qs(findings[0].id) : idle);

    applyFix_->setEnabled(std::ranges::any_of(findings, &Finding::isFixable));
    fixAll_->setEnabled(std::ranges::any_of(editor_.problems.unmuted(), &Finding::isFixable));
    const auto areAll = [&](const auto& holds) { return !findings.empty() && std::ranges::all_of(findings, holds); };
    for (QAction* action : {mute_, muteKind_}) action->setEnabled(!findings.empty());
    mute_->setIconText(areAll([&](const Finding& one) { return workspace.isMuted(one); }) ? "Unmute" : "Mute");
    muteKind_->setIconText(areAll([&](const Finding& one) { return workspace.mutedKinds.contains(one.id); })
                               ? "Unmute Kind"
                               : "Mute Kind");

    QString empty = editor_.problems.unmuted().empty()
                        ? "No problems. Add required bones, engines or a budget to check more."
                        : "No problem passes the filter.";
    if (editor_.document.isEmpty()) empty = "Open a character to check it.";
    list_->setEmptyText(editor_.problems.isChecking() ? "Checking…" : empty);
}

} // namespace rigscope
