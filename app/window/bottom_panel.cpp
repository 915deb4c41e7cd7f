#include "app/window/bottom_panel.h"

#include "widgets/panels/problems_panel.h"
#include "widgets/theme.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport.h"

#include <QStackedWidget>
#include <QTabBar>

namespace rigscope {

BottomPanel::BottomPanel(Editor& editor) {
    auto* transport = new Transport(editor);
    auto* timeline = new Timeline(editor);
    auto* problems = new ProblemsPanel(editor);
    auto* tabs = new QTabBar;
    auto* pages = new QStackedWidget;
    tabs->setObjectName("bottomTabs");
    tabs->setFocusPolicy(Qt::TabFocus);
    tabs->setUsesScrollButtons(false);
    const auto addPage = [&](QWidget* page, const QString& title, const ActionSpec& spec) {
        const int index = tabs->addTab(title);
        pages->addWidget(page);
        QAction* action = makeAction(this, spec, [tabs, index] { tabs->setCurrentIndex(index); });
        tabs->setTabToolTip(index, action->toolTip());
        return action;
    };
    playbackActions_ = transport->actions();
    playbackActions_ << makeSeparator(this)
                     << addPage(timeline, "Timeline",
                                {"Show &Timeline", "Show the ruler and the keys", {}, {Qt::Key_T}})
                     << timeline->actions();
    checkActions_ << addPage(problems, "Problems",
                             {"Show &Problems", "List what may go wrong in a game", {}, {Qt::Key_P}})
                  << problems->actions();
    QHBoxLayout* top = row({transport, tabs});
    top->setStretchFactor(transport, 1);
    top->setContentsMargins(4, 1, 4, 1);
    setLayout(column({top, pages}));
    layout()->setSpacing(0);

    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(&editor.problems, &Problems::changed, this, [&editor, tabs, tab = pages->indexOf(problems)] {
        Findings open = editor.problems.findings();
        std::erase_if(open, [&](const Finding& finding) { return editor.workspace().isMuted(finding); });
        tabs->setTabText(tab, open.empty() ? "Problems" : QString("Problems %1").arg(open.size()));
        tabs->setTabIcon(tab, open.empty() ? QIcon() : theme::icon(open.front().severity));
    });
}

} // namespace rigscope
