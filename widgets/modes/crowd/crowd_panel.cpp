#include "widgets/modes/crowd/crowd_panel.h"

#include "widgets/modes/crowd/advice_panel.h"
#include "widgets/modes/crowd/limit_panel.h"
#include "widgets/modes/crowd/override_panel.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QTabWidget>

namespace rigscope {
namespace {

/// Why the viewport does not show the count that was asked for; empty if it does.
QString shortfallOf(const Editor& editor) {
    const CrowdRun& run = editor.crowd;
    if (editor.character().model->instances.empty()) return "A crowd needs a character with a mesh.";
    if (!run.crowd()) return "Baking the clips and making levels of detail…";
    if (run.isSearching()) return "Searching for the limit…";
    if (run.isAdvising()) return "Timing the techniques…";
    const CrowdRamp& ramp = run.ramp();
    const QString count = grouped(ramp.count());
    const QString wanted = grouped(ramp.wanted());
    switch (ramp.state()) {
    case CrowdRamp::State::reached: break;
    case CrowdRamp::State::growing: return QString("Growing in steps: %1 of %2…").arg(count, wanted);
    case CrowdRamp::State::tooSlow:
        return QString("Showing %1, so that the window stays usable: %2 would take up to %3 s a frame.")
            .arg(count, wanted, fixed(ramp.wantedSeconds(), 1));
    case CrowdRamp::State::outOfMemory:
        return QString("Showing %1: there is not enough free memory for %2, whose poses alone take %3.")
            .arg(count, wanted, inBytes(ramp.wanted() * run.crowd()->bytesPerMember()));
    }
    return {};
}

} // namespace

CrowdPanel::CrowdPanel(Editor& editor) : fields_(editor.document, this) {
    CrowdRun& run = editor.crowd;
    QAction* further = makeAction(this, {"Go Further", "Let the crowd grow until a frame takes four times as long"},
                                  [&run] { run.goFurther(); });
    QAction* stop =
        makeAction(this, {"Stop", "End the search, or settle for the instances that are there", {}, {Qt::Key_Escape}},
                   [&run] { run.stop(); });
    auto* material = new OverridePanel(editor);
    auto* limit = new LimitPanel(editor);
    auto* advice = new AdvicePanel(run);
    addActions(limit->actions() + advice->actions() + QList{further, stop} + material->actions());

    auto* tabs = new QTabWidget;
    tabs->setObjectName("crowdTabs");
    tabs->addTab(scrolling(makeSetup(editor)), "Setup");
    tabs->addTab(scrolling(material), "Material");
    const int limitTab = tabs->addTab(scrolling(limit), "Limit");
    const int adviceTab = tabs->addTab(scrolling(advice), "Advice");
    QLabel* shortfall = label();
    shortfall->setObjectName("crowdShortfall");
    shortfall->setWordWrap(true);
    QPushButton* furtherButton = pushButton(further);
    QPushButton* stopButton = pushButton(stop);
    QWidget* notice = widgetOf(column({shortfall, row({Stretch(), furtherButton, stopButton})}, 8));
    QLayout* count = fields_.range<int>("Instances", "How many characters",
                                        {.number = {1, CrowdSetup::mostInstances, 1, 0}, .logarithmic = true},
                                        [](Workspace& w) { return &w.crowd.count; });
    setLayout(column({column({row({heading("Instances"), count})}, 8), tabs, notice}));

    const auto follow = [=, &editor, &run] {
        const bool fallsShort = run.crowd() && run.ramp().state() != CrowdRamp::State::reached;
        shortfall->setText(shortfallOf(editor));
        further->setEnabled(fallsShort && !run.isSearching() && run.ramp().state() == CrowdRamp::State::tooSlow);
        stop->setEnabled(fallsShort || run.isSearching());
        furtherButton->setVisible(further->isEnabled());
        stopButton->setVisible(stop->isEnabled());
        notice->setVisible(!shortfall->text().isEmpty());
        tabs->setTabText(adviceTab, run.advice() ? "Advice: " + qs(run.advice()->limit) : "Advice");
        // The result of a search stays in view.
        if (run.isSearching() || run.isAdvising())
            tabs->setCurrentIndex(run.isSearching() || tabs->currentIndex() == limitTab ? limitTab : adviceTab);
    };
    follow();
    connect(&run, &CrowdRun::changed, this, follow);
    connect(&editor.document, &Document::meshesChanged, this, follow);
}

QWidget* CrowdPanel::makeSetup(const Editor& editor) {
    const RangeSpec share{.number = {0, 100, 5, 0, " %"}, .shownPerUnit = 100};
    const auto clipCount = [&editor] { return std::max(editor.character().clips.size(), 1); };
    return widgetOf(column(
        {form(
             {{"Spacing", fields_.range<float>("Spacing", "The distance between neighbours, in widths of the character",
                                               {.number = {0.25, 8, 0.05, 2}, .logarithmic = true},
                                               [](Workspace& w) { return &w.crowd.spacing; })},
              {"Clips", fields_.range<int>(
                            "Clip Variety", "How many clips are played: the chosen one, then walks, runs and the rest",
                            {.number = {1, 1, 1, 0}, .most = clipCount}, [](Workspace& w) { return &w.crowd.clips; })},
              {"Speed spread", fields_.range<float>("Speed Spread", "How much faster or slower an instance may play",
                                                    share, [](Workspace& w) { return &w.crowd.speedSpread; })},
              {"Crossfading", fields_.range<float>("Crossfading", "The share of instances that fade between two clips",
                                                   share, [](Workspace& w) { return &w.crowd.crossfadeShare; })},
              {"Threads", fields_.range<int>("Threads", "For poses, culling and CPU skinning",
                                             {.number = {1, 1, 1, 0}, .most = Workers::cores},
                                             [](Workspace& w) { return &w.crowd.threads; })},
              {"Skinning",
               fields_.choice<CrowdTechnique>("Skinning", "All give the same picture",
                                              {"CPU", "GPU, one draw each", "GPU, instanced", "GPU, with poses too"},
                                              [](Workspace& w) { return &w.crowd.drawing.technique; })}}),
         fields_.check("Levels of detail", "Draw coarser meshes for instances that are small on screen",
                       [](Workspace& w) { return &w.crowd.drawing.detailLevels; }),
         fields_.check("Impostors", "With levels of detail, draw a sprite for an instance of under 16 pixels",
                       [](Workspace& w) { return &w.crowd.drawing.impostors; }),
         fields_.check("Culling", "Leave out the instances that are not in view",
                       [](Workspace& w) { return &w.crowd.drawing.culling; }),
         fields_.check("SIMD poses", "Use baked clips and vector instructions in place of the plain sampler",
                       [](Workspace& w) { return &w.crowd.fastPoses; }),
         fields_.check("Attachments", "Give every instance the props of Attach mode",
                       [](Workspace& w) { return &w.crowd.attachments; }),
         fields_.check("Vary tint, heading and size", "Make each instance look a little different",
                       [](Workspace& w) { return &w.crowd.varied; }),
         Stretch()},
        8));
}

} // namespace rigscope
