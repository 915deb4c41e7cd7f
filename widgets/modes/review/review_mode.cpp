#include "widgets/modes/review/review_mode.h"

#include "widgets/modes/review/notes_panel.h"
#include "widgets/modes/review/review_stage.h"
#include "widgets/modes/review/versions_panel.h"

#include <QTabWidget>

namespace rigscope {
namespace {

ModePanel makeReviewPanel(Editor& editor) {
    auto* notes = new NotesPanel(editor);
    auto* versions = new VersionsPanel(editor);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("reviewTabs");
    tabs->addTab(notes, "Marks and Notes");
    tabs->addTab(versions, "Changes");
    QObject::connect(&editor.versions, &Versions::showWanted, tabs, [&editor, tabs, versions] {
        editor.view.set(&ViewOptions::grid, false);
        editor.view.set(&ViewOptions::mode, reviewMode);
        tabs->setCurrentWidget(versions);
    });
    tabs->addActions(notes->actions() + QList{makeSeparator(tabs)} + versions->actions());
    return withEditMenu(tabs, "Re&view");
}

bool takeOlderVersion(Editor& editor, const Drop& drop) {
    if (editor.view.options().mode != reviewMode || drop.files.size() != 1) return false;
    editor.versions.compareWith(drop.files[0]);
    return true;
}

} // namespace

ModeDescriptor describeReviewMode() {
    return {reviewMode, "Mark clips, leave notes, and see what changed since an older export", makeReviewPanel,
            stageOf<ReviewStage>, takeOlderVersion};
}

} // namespace rigscope
