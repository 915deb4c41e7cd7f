#include "widgets/modes/compare/compare_panel.h"

#include "engine/core/files.h"
#include "widgets/document/option_actions.h"
#include "widgets/document/saving.h"
#include "widgets/modes/compare/agreement_model.h"
#include "widgets/modes/compare/compare_mode.h"
#include "widgets/modes/compare/joint_map.h"
#include "widgets/modes/compare/mapping_panel.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTableView>

namespace rigscope {
namespace {

constexpr int matrixTab = 3;

QString describeChanges(const std::vector<ClipChange>& changes) {
    QStringList changed;
    QStringList added;
    QStringList removed;
    for (const auto& [name, before, after] : changes) {
        if (before && after)
            changed << QString("%1: %2 s in the character's file, %3 s in the clip file")
                           .arg(shown(name), fixed(*before, 3), fixed(*after, 3));
        else
            (after ? added : removed) << shown(name);
    }
    QStringList sections;
    for (const auto& [title, names] : {std::pair("Different in length", changed),
                                       {"Only in the clip file", added},
                                       {"Only in the character's file", removed}})
        if (!names.empty()) sections << QString("%1:\n    %2").arg(title, names.join("\n    "));
    return sections.empty() ? "Both files have clips of the same names and lengths. Review mode compares their motion."
                            : sections.join("\n\n");
}

} // namespace

ComparePanel::ComparePanel(Editor& editor) : editor_(editor) {
    auto* mapping = new MappingPanel(editor);
    verdict_->setObjectName("verdict");
    verdict_->setWordWrap(true);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    clipChanges_->setReadOnly(true);
    clipChanges_->setFrameShape(QFrame::NoFrame);
    tabs_->addTab(new JointMap(editor), "Joints");
    tabs_->addTab(mapping, "Mapping");
    QAction* versions =
        makeAction(this,
                   {"Compare as Older Version",
                    "Take that file for an older export of the character, and see what changed in Review mode"},
                   [this] {
                       if (const ClipSource* other = editor_.comparison.other())
                           editor_.versions.compareWith(other->file);
                   });
    versions->setIconText("It is an older version: see what changed");
    tabs_->addTab(clipChanges_, "Clips");
    tabs_->addTab(makeMatrix(), "All Files");

    QAction* overlay =
        optionToggle(this, editor.view, &ViewOptions::overlayRestPoses,
                     {"Overlay Rest Poses", "Show both files' rest poses in one place, instead of the clip"});
    overlay->setIconText("Rest Poses");
    QAction* reorder = makeAction(this,
                                  {"Export Clip File in the Character's Order…",
                                   "Write a copy of the compared file whose joints are in the character's order"},
                                  [this] { exportReordered(); });
    reorder->setIconText("Fix Order…");
    QMenu* remap = makeRemapMenu();
    addActions(QList{overlay, remap->menuAction(), reorder, versions} + mapping->actions());

    QHBoxLayout* buttons =
        row({menuButton("Remap", "Copy or save the table from the character's joint indices to the clip file's", remap),
             pushButton(reorder), Stretch(), pushButton(overlay)});
    buttons->setContentsMargins(8, 0, 8, 6);
    asVersion_ = pushButton(versions);
    QVBoxLayout* top = column({verdict_, row({character_, other_}), asVersion_}, 8);
    top->setContentsMargins(8, 2, 8, 0);
    content_ = widgetOf(column({top, tabs_, buttons}));
    empty_->setAlignment(Qt::AlignCenter);
    empty_->setMargin(20);
    setLayout(column({content_, empty_}));

    connect(character_, &QComboBox::activated, this,
            [this](int source) { switchCharacter(editor_, editor_.character().sources[source].file); });
    connect(other_, &QComboBox::activated, this, [this](int index) { editor_.comparison.compareWith(index + 1); });
    connect(&editor.comparison, &Comparison::changed, this, &ComparePanel::refresh);
    connect(&editor.comparison, &Comparison::showWanted, this, [this](Comparison::Aspect aspect) {
        if (aspect == Comparison::Aspect::jointOrder) editor_.view.set(&ViewOptions::mode, compareMode);
    });
    connect(&editor.view, &ViewState::modeChanged, this, [this] {
        if (editor_.view.options().mode == compareMode) editor_.comparison.compareWith(editor_.comparison.otherIndex());
    });
    refresh();
}

QWidget* ComparePanel::makeMatrix() {
    auto* table = new QTableView;
    table->setObjectName("matrix");
    table->setModel(new AgreementModel(editor_.document, this));
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->horizontalHeader()->setMinimumSectionSize(22);
    table->horizontalHeader()->setDefaultSectionSize(22);
    table->verticalHeader()->setDefaultSectionSize(24);
    table->verticalHeader()->setMaximumWidth(186);
    table->verticalHeader()->setTextElideMode(Qt::ElideMiddle);
    connect(table, &QAbstractItemView::clicked, this, [this](const QModelIndex& cell) {
        const int first = std::min(cell.row(), cell.column());
        const int second = std::max(cell.row(), cell.column());
        if (first == second) return;
        // The copy outlives the switch of character.
        const std::shared_ptr<const Character> character = editor_.document.scene().character;
        compareFiles(editor_, character->sources[first].file, character->sources[second].file);
        tabs_->setCurrentIndex(0);
    });
    QLabel* legend = hint("= same order   ↔ mirrored   × scrambled\nClick a cell to compare those two files. The first "
                          "becomes the character.");
    legend->setIndent(8);
    return widgetOf(column({table, legend}));
}

QMenu* ComparePanel::makeRemapMenu() {
    QMenu* menu = makeMenu(this, "Remap Table");
    const std::array formats = {std::pair("JSON", RemapFormat::json), std::pair("C Array", RemapFormat::c),
                                std::pair("C# Array", RemapFormat::csharp)};
    for (const auto& format : formats)
        menu->addAction(
            makeAction(this, {QString("Copy Remap as %1").arg(format.first), "Copy the remap table"}, [this, format] {
                QApplication::clipboard()->setText(qs(formatRemap(editor_.comparison.diff(), format.second)));
            }));
    menu->addSeparator();
    for (const auto& format : formats)
        menu->addAction(makeAction(this,
                                   {QString("Save Remap as %1…").arg(format.first), "Write the remap table to a file"},
                                   [this, format] { saveRemap(format.second); }));
    return menu;
}

void ComparePanel::saveRemap(RemapFormat format) {
    const std::string extension = std::array{".json", ".h", ".cs"}[static_cast<int>(format)];
    askWhereToSave(this, "Save Remap Table", qs("Remap table (*" + extension + ")"),
                   editor_.workspace().character.parent_path() / utf8Path("remap" + extension),
                   [this, text = formatRemap(editor_.comparison.diff(), format)](const std::filesystem::path& file) {
                       saveBytes(editor_, file, text);
                   });
}

void ComparePanel::exportReordered() {
    const ClipSource* other = editor_.comparison.other();
    if (!other) return;
    // With the roles swapped, the bones mapped by hand still count.
    Workspace swapped{.character = editor_.workspace().character, .clipFiles = {{other->file, other->boneMap}}};
    swapped.switchCharacter(other->file);
    ExportOptions options{std::vector<int>(other->clipCount), editor_.character().model};
    std::iota(options.clips->begin(), options.clips->end(), 0);
    askWhereToSave(
        this, "Export in the Character's Joint Order", "GLB (*.glb)", withEnding(other->file, "_reordered.glb"),
        [this, options, old = other->file,
         scene = editor_.document.scene().with(swapped)](const std::filesystem::path& file) {
            exportFile(editor_, [=](const Progress& progress) { return exportGlb(scene, options, file, progress); },
                       file, {{"Use It Instead", [this, old, file] { relinkFile(editor_, old, file); }}});
        });
}

void ComparePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ComparePanel::refresh() {
    const bool comparing = editor_.comparison.other() != nullptr;
    content_->setVisible(comparing);
    empty_->setVisible(!comparing);
    for (QAction* action : actions()) action->setEnabled(comparing);
    if (!comparing || !isVisible()) return;

    QStringList files;
    for (const ClipSource& source : editor_.character().sources) files << shown(source.file.stem().string());
    character_->clear();
    character_->addItems(files);
    other_->clear();
    other_->addItems(files.mid(1));
    other_->setCurrentIndex(editor_.comparison.otherIndex() - 1);
    for (const QComboBox* box : {character_, other_})
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    tabs_->setTabVisible(matrixTab, files.size() > 2);

    // A file with the character's own meshes is more likely another export of it than a file of clips.
    const std::vector<std::string> meshes = uniqueMeshNames(*editor_.comparison.other()->model);
    asVersion_->setVisible(std::ranges::find_first_of(meshes, editor_.character().meshNames) != meshes.end());

    const RigDiff& diff = editor_.comparison.diff();
    const bool hasError = !diff.okByName || std::ranges::count(diff.findings, Severity::error, &Finding::severity) > 0;
    const QColor fine =
        diff.okByIndex && std::ranges::none_of(diff.findings, bendsPose) ? theme::tones().good : theme::tones().warning;
    const QColor tint = hasError ? theme::tones().error : fine;
    verdict_->setText(shown(diff.verdict));
    verdict_->setStyleSheet(QString("QLabel { background: %1; border-left: 3px solid %2; padding: 6px; }")
                                .arg(theme::faded(tint, 0.14F).name(QColor::HexArgb), tint.name()));
    clipChanges_->setPlainText(describeChanges(diff.clipChanges));
}

} // namespace rigscope
