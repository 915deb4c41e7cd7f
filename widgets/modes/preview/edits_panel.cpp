#include "widgets/modes/preview/edits_panel.h"

#include "engine/edit/edit_info.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/document/option_actions.h"
#include "widgets/modes/preview/edit_form.h"
#include "widgets/modes/preview/edit_tools.h"
#include "widgets/panels/dialogs.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QCheckBox>

namespace rigscope {

EditsPanel::EditsPanel(Editor& editor) : editor_(editor) {
    list_->setObjectName("edits");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QMenu* clipTools = makeClipTools(this, editor);
    QMenu* rigTools = makeRigTools(this, editor);
    remove_ = makeAction(this, {"Remove Edit", "Remove the chosen edit", "remove"}, [this] {
        const EditPlace place = editor_.edits.chosen().value_or(EditPlace{{}, SIZE_MAX});
        editor_.edits.choose({});
        editor_.document.edit("Remove Edit", [&](Workspace& workspace) { place.removeFrom(workspace); });
    });
    copy_ = makeAction(this, {"Copy Edit to Other Clips…", "Give other clips the chosen edit too", "duplicate"},
                       [this] { askToCopy(); });
    QAction* compare = optionToggle(this, editor.view, &ViewOptions::beforeAndAfter,
                                    {"Before and After",
                                     "Show the character without the chosen edit or the last fix, beside it",
                                     {},
                                     {QKeySequence("Shift+E")}});
    addActions({clipTools->menuAction(), rigTools->menuAction(), copy_, remove_, compare});
    setLayout(column({scrolling(widgetOf(
        column({row({pushButton(clipTools->actions().front()),
                     menuButton("Clip", "Add an edit to the clip that plays", clipTools),
                     menuButton("Rig", "Add an edit to the character", rigTools), Stretch()},
                    4),
                advice_, list_, row({pushButton(compare), Stretch(), toolButton(copy_), toolButton(remove_)}, 4),
                new EditForm(editor), Stretch()},
               8)))}));

    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) editor_.edits.choose(places_[row]);
    });
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const bool isOn = item->checkState() == Qt::Checked;
        editor_.document.edit(
            isOn ? "Switch Edit On" : "Switch Edit Off",
            [isOn, place = places_[list_->row(item)]](Workspace& workspace) { place.switchTo(isOn, workspace); });
    });
    connect(&editor.document, &Document::changed, this, &EditsPanel::refresh);
    connect(&editor.playback, &Playback::clipChanged, this, &EditsPanel::refresh);
    connect(&editor.edits, &EditStudy::changed, this, &EditsPanel::refresh);
    refresh();
}

void EditsPanel::refresh() {
    const Workspace& workspace = editor_.document.latestWorkspace();
    const QSignalBlocker quiet(list_);
    places_.clear();
    const auto addRows = [&](const auto& recipe, const std::optional<ClipRef>& clip, const QIcon& icon) {
        for (std::size_t step = 0; step < recipe.size(); ++step) {
            if (std::cmp_equal(list_->count(), places_.size())) list_->addItem("");
            QListWidgetItem* item = list_->item(static_cast<int>(places_.size()));
            const std::optional<std::string> why = whyNotApplied(editor_, places_.emplace_back(EditPlace{clip, step}));
            item->setText(qs(titleOf(recipe[step])) + (why ? " (not applied)" : ""));
            item->setCheckState(recipe[step].isOff ? Qt::Unchecked : Qt::Checked);
            item->setIcon(why ? theme::icon(Severity::warning) : icon);
            item->setToolTip(plainTip(
                shown(why.value_or(clip ? "An edit of this clip" : "An edit of the character and all its clips"))));
        }
    };
    addRows(recipeOf(workspace, workspace.character), {}, theme::icon("skeleton", &theme::Tones::dimText));
    if (const ClipRef clip = editor_.playback.clipRef(); editor_.playback.clip())
        addRows(recipeOf(workspace, clip), clip, theme::icon("play", &theme::Tones::dimText));
    while (std::cmp_greater(list_->count(), places_.size())) delete list_->item(list_->count() - 1);

    const std::optional<EditPlace>& chosen = editor_.edits.chosen();
    const auto found = std::ranges::find(places_, chosen);
    list_->setCurrentRow(found == places_.end() ? -1 : static_cast<int>(found - places_.begin()));
    if (found == places_.end()) list_->clearSelection();
    list_->setFixedHeight(std::min(list_->count(), 7) * list_->sizeHintForRow(0) + 4);
    list_->setVisible(!places_.empty());
    advice_->setVisible(places_.empty());
    remove_->setEnabled(found != places_.end());
    copy_->setEnabled(found != places_.end() && found->clip && editor_.character().clips.size() > 1);
}

void EditsPanel::askToCopy() {
    const EditPlace place = editor_.edits.chosen().value_or(EditPlace());
    if (!place.clip || !place.existsIn(editor_.workspace())) return;
    const ClipRecipe recipe = recipeOf(editor_.workspace(), *place.clip);
    auto* clips = new ClipChecklist("copiedTo", editor_.character(), false);
    auto* all = new QCheckBox("With the clip's other edits");
    all->setObjectName("copyAll");
    all->setToolTip("Copy all of this clip's edits except its new name");
    openDialog(this, "Copy " + qs(titleOf(recipe[place.step])),
               column({hint("To these clips, in place of an edit of the same kind:"), clips, all}, 12),
               [this, place, recipe, clips, all, character = editor_.document.scene().character] {
                   ClipRecipe copied = all->isChecked() ? recipe : ClipRecipe{recipe[place.step]};
                   removeEdits<RenameClip>(copied);
                   editor_.document.edit("Copy Edit", [&](Workspace& workspace) {
                       for (const int clip : clips->ticked())
                           if (const ClipRef to = character->refOf(clip); to != place.clip)
                               changeRecipe(workspace, to, [&](ClipRecipe& theirs) {
                                   for (const ClipEdit& edit : copied) addEdit(theirs, edit);
                               });
                   });
               });
}

} // namespace rigscope
