#include "app/window/side_panel.h"

#include "widgets/modes/mode_descriptor.h"
#include "widgets/panels/problems_panel.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QStackedWidget>
#include <QTabBar>

namespace rigscope {

SidePanel::SidePanel(Editor& editor) {
    auto* modes = new QStackedWidget;
    for (const ModeDescriptor& descriptor : allModes()) {
        const ModePanel panel = descriptor.makePanel(editor);
        modes->addWidget(panel.widget);
        editActions += panel.editActions;
        viewActions += panel.viewActions;
    }
    auto* problems = new ProblemsPanel(editor);
    setObjectName("sideTabs");
    tabBar()->setProperty("role", "dock");
    tabBar()->setFocusPolicy(Qt::TabFocus);
    addTab(modes, "Inspector");
    const int problemsTab = addTab(problems, "Problems");

    const auto raise = [this](QWidget* page) {
        setCurrentWidget(page);
        parentWidget()->show();
    };
    QAction* showProblems = makeAction(
        this, {"Show &Problems", "List what may go wrong in a game, or go back to the mode's panel", {}, {Qt::Key_P}},
        [=] { raise(problems->isVisible() ? static_cast<QWidget*>(modes) : problems); });
    setTabToolTip(0, "The panel of the mode that is on");
    setTabToolTip(problemsTab, showProblems->toolTip());
    checkActions = QList{showProblems} + problems->actions();

    connect(&editor.view, &ViewState::modeChanged, this, [this, &editor, modes, raise] {
        const Mode& mode = editor.view.options().mode;
        modes->setCurrentIndex(
            static_cast<int>(std::ranges::find(allModes(), mode, &ModeDescriptor::mode) - allModes().begin()));
        setTabText(0, mode == Mode() ? "Inspector" : qs(mode.name));
        raise(modes);
    });
    connect(&editor.edits, &EditStudy::added, this, [modes, raise] { raise(modes); });
    connect(&editor.problems, &Problems::changed, this, [this, &editor, problemsTab] {
        const Findings open = editor.problems.unmuted();
        setTabText(problemsTab, open.empty() ? "Problems" : QString("Problems %1").arg(open.size()));
        setTabIcon(problemsTab, open.empty() ? QIcon() : theme::icon(open.front().severity));
    });
}

} // namespace rigscope
