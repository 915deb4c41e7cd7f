#include "widgets/modes/blend/blend_panel.h"

#include "widgets/document/edit_actions.h"
#include "widgets/modes/blend/blend_mode.h"
#include "widgets/modes/blend/blend_space_panel.h"
#include "widgets/modes/blend/layer_panel.h"
#include "widgets/text.h"

#include <QTabWidget>

namespace rigscope {

BlendPanel::BlendPanel(Editor& editor) : editor_(editor), fields_(editor.document, this) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("blendKinds");
    const std::array<std::pair<QWidget*, const char*>, 5> pages = {
        {{transitionPage(), "Transition"},
         {mixPage(), "Mix"},
         {new BlendSpacePanel(editor, &BlendSetup::line), "1D"},
         {new BlendSpacePanel(editor, &BlendSetup::plane), "2D"},
         {new LayerPanel(editor), "Layers"}}};
    for (const auto& [page, title] : pages) {
        const auto kind = static_cast<BlendKind>(tabs->addTab(scrolling(page), title));
        addAction(makeAction(this, {QString("%1 Blend").arg(title), "Preview this kind of blend"}, [this, kind] {
            editor_.view.set(&ViewOptions::mode, blendMode);
            chooseKind(kind);
        }));
    }
    addAction(makeSeparator(this));
    for (const auto& page : pages) addActions(page.first->actions());
    QLabel* problem = hint();
    problem->setMargin(8);
    QAction* bake =
        makeAction(this, {"Bake to Clip", "Make a new clip of the blend as it is set now"}, [this] { bakeToClip(); });
    bake->setEnabled(false);
    addActions({makeSeparator(this), bake});
    QHBoxLayout* foot = row({pushButton(bake), Stretch()});
    foot->setContentsMargins(8, 0, 8, 8);
    setLayout(column({tabs, problem, foot}));

    connect(tabs, &QTabWidget::currentChanged, this, [this](int index) { chooseKind(static_cast<BlendKind>(index)); });
    connect(&editor.playback, &Playback::spanChanged, this, [this, tabs, problem, bake] {
        const BlendPreview* blend = editor_.playback.blend();
        bake->setEnabled(blend && blend->problem().empty() && blend->duration() > 0);
        if (!blend) return;
        const QSignalBlocker quiet(tabs);
        tabs->setCurrentIndex(static_cast<int>(blend->setup().kind));
        problem->setText(shown(blend->problem()));
        problem->setVisible(!blend->problem().empty());
        fields_.refresh();
    });
}

void BlendPanel::bakeToClip() {
    const BlendPreview* blend = editor_.playback.blend();
    if (!blend) return;
    BlendSetup setup = blend->setup();
    // The default clips could be others in the next export.
    setup.a = editor_.character().refOf(blend->clipA());
    setup.b = editor_.character().refOf(blend->clipB());
    const Sequence baked{.name = freeClipName(editor_, "Blend"),
                         .wrap = setup.kind == BlendKind::transition ? Wrap::once : Wrap::loop,
                         .blend = setup};
    editor_.document.edit("Bake Blend", [&](Workspace& workspace) { workspace.sequences.push_back(baked); });
    editor_.document.whenShown([this, name = baked.name] {
        editor_.view.set(&ViewOptions::mode, Mode());
        editor_.playback.selectClip(editor_.character().find({{}, name}).value_or(-1));
    });
}

void BlendPanel::chooseKind(BlendKind kind) {
    editor_.document.edit("Choose Blend", [&](Workspace& workspace) {
        workspace.blend.kind = kind;
        BlendSpace& space = kind == BlendKind::line ? workspace.blend.line : workspace.blend.plane;
        if ((kind == BlendKind::line || kind == BlendKind::plane) && space.points.empty())
            space = starterSpace(editor_.character(), kind);
    });
}

QLayout* BlendPanel::clipChoosers(const char* nameA, const char* nameB) {
    const Playback& playback = editor_.playback;
    return form({{"A", fields_.clip(
                           nameA, "The clip to blend from", [](Workspace& w) { return &w.blend.a; },
                           [&playback] { return playback.blend() ? playback.blend()->clipA() : -1; })},
                 {"B", fields_.clip(
                           nameB, "The clip to blend to", [](Workspace& w) { return &w.blend.b; },
                           [&playback] { return playback.blend() ? playback.blend()->clipB() : -1; })},
                 {"", fields_.check("Ghosts of A and B", "Show each clip alone beside the blend",
                                    [](Workspace& w) { return &w.blend.ghosts; })}});
}

QWidget* BlendPanel::transitionPage() {
    const NumberSpec seconds{0, 3600, 0.05, 3, " s"};
    return widgetOf(
        column({clipChoosers("From Clip", "To Clip"), heading("Fade"),
                form({{"Start", fields_.number<float>("Fade Start", "How long A plays alone", seconds,
                                                      [](Workspace& w) { return &w.blend.transition.start; })},
                      {"Length", fields_.number<float>("Fade Length", "How long the fade takes; 0 is a cut", seconds,
                                                       [](Workspace& w) { return &w.blend.transition.length; })},
                      {"Easing", fields_.choice<Easing>("Easing", "How B's weight rises",
                                                        {"Linear", "Smooth", "Ease in", "Ease out"},
                                                        [](Workspace& w) { return &w.blend.transition.easing; })},
                      {"", fields_.check("Match phases", "Keep both clips equally far through, so that the feet agree",
                                         [](Workspace& w) { return &w.blend.transition.matchPhases; })}}),
                hint("On the timeline, drag B's bar to set the start, and A's bar to set the length."), Stretch()},
               8));
}

QWidget* BlendPanel::mixPage() {
    const Place<float> weight = [](Workspace& w) { return &w.blend.mixWeight; };
    const QString tip = "0 is all A, and 1 is all B";
    QDoubleSpinBox* number = fields_.number<float>("Mix", tip, {0, 1, 0.05, 2}, weight);
    number->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return widgetOf(column({clipChoosers("First Clip", "Second Clip"), heading("Weight"),
                            row({label("A"), fields_.slider("Mix Weight", tip, weight), label("B"), number}),
                            hint("The clips' phases are matched."), Stretch()},
                           8));
}

} // namespace rigscope
