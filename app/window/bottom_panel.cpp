#include "app/window/bottom_panel.h"

#include "widgets/panels/verdict_panel.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport.h"

#include <QStackedWidget>
#include <QTabBar>

namespace rigscope {

BottomPanel::BottomPanel(Editor& editor, const std::function<void(bool)>& makeRoom) {
    auto* transport = new Transport(editor);
    auto* timeline = new Timeline(editor);

    auto* verdicts = new VerdictPanel(editor);
    auto* tabs = new QTabBar;
    auto* pages = new QStackedWidget;
    tabs->setObjectName("bottomTabs");
    tabs->setFocusPolicy(Qt::TabFocus);
    tabs->setUsesScrollButtons(false);
    pages->addWidget(timeline);

    pages->addWidget(verdicts);
    const auto addTab = [&](const QString& title, const ActionSpec& spec) {
        const int index = tabs->addTab(title);
        QAction* action = makeAction(this, spec, [tabs, index] { tabs->setCurrentIndex(index); });
        tabs->setTabToolTip(index, action->toolTip());
        return action;
    };
    QComboBox* curveKind =
        comboBox("curveKind", "Which of the bone's curves to show",
                 {"Translation", "Rotation, Euler", "Rotation, quaternion", "Scale", "Morph weights"});
    curveKind->setCurrentIndex(static_cast<int>(editor.view.options().curveKind));
    playbackActions_ = transport->actions();
    playbackActions_ << makeSeparator(this)
                     << addTab("Timeline", {"Show &Timeline", "Show the ruler and the keys", {}, {Qt::Key_T}})
                     << addTab("Curves", {"Show &Curves", "Show the selected bone's curves", {}, {Qt::Key_C}})
                     << timeline->actions();
    checkActions_ << addTab("Engines",
                            {"Show Engine &Verdicts", "Show how each clip plays in each engine", {}, {Qt::Key_V}})
                  << verdicts->actions();
    QHBoxLayout* top = row({transport, curveKind, tabs});
    top->setStretchFactor(transport, 1);
    top->setContentsMargins(4, 1, 4, 1);
    setLayout(column({top, pages}));
    layout()->setSpacing(0);

    constexpr int curvesTab = 1;

    curveKind->hide();
    connect(curveKind, &QComboBox::activated, this,
            [&editor](int index) { editor.view.set(&ViewOptions::curveKind, static_cast<CurveKind>(index)); });
    connect(tabs, &QTabBar::currentChanged, this, [&editor, pages, curveKind, makeRoom](int tab) {
        makeRoom(tab > curvesTab);
        pages->setCurrentIndex(std::max(tab - curvesTab, 0));
        curveKind->setVisible(tab == curvesTab);
        editor.view.set(&ViewOptions::showCurves, tab == curvesTab);
    });
}

} // namespace rigscope
