#include "widgets/modes/preview/motion_panel.h"

#include "engine/workspace/workspace_edits.h"
#include "widgets/document/edit_actions.h"
#include "widgets/document/option_actions.h"
#include "widgets/text.h"

namespace rigscope {

MotionPanel::MotionPanel(Editor& editor) : editor_(editor), fields_(editor.document, this) {
    const QStringList rootModes = {"As edited", "All pinned in place", "Camera follows"};
    const QString rootTip =
        "For all clips: play each with its own edits; remove all root motion, in an export too; or let "
        "it add up from loop to loop with the camera following";
    QLineEdit* rootBone =
        fields_.text("Root Bone", "The bone that carries the root motion; leave it empty to detect it",
                     [](Workspace& w) { return &w.motion.rootBone; });
    rootBone->setPlaceholderText("detected");
    rootMotion_->setObjectName("rootMotion");
    feet_->setObjectName("feet");
    seam_->setObjectName("seam");
    setLayout(column({scrolling(widgetOf(column(
        {addTrailActions(), addPosingActions(), heading("Root motion"), addInPlaceControls(),
         row({fields_.choice<RootMode>("Root Motion", rootTip, rootModes,
                                       [](Workspace& w) { return &w.motion.rootMode; }),
              rootBone,
              addSwitch({"Path", "Draw the root's path on the ground, and show its speed"}, &MotionView::showPath)}),
         rootMotion_, heading("Feet"),
         row({addSwitch({"Foot Contacts", "Show on the timeline when each foot is planted, and how far it slides"},
                        &MotionView::showContacts),
              addSwitch({"Scroll the Floor", "Move the floor at the speed that the feet imply"},
                        &MotionView::scrollFloor),
              Stretch()}),
         feet_, heading("Loop seam"), seam_, Stretch()},
        8)))}));
    for (int mode = 0; mode < rootModes.size(); ++mode)
        addAction(makeAction(this, {"Root Motion: " + rootModes[mode], rootTip}, [this, mode] {
            editor_.document.edit("Set Root Motion",
                                  [mode](Workspace& w) { w.motion.rootMode = static_cast<RootMode>(mode); });
        }));
    connect(&editor.playback, &Playback::clipChanged, this, &MotionPanel::showMeasurements);
    connect(&editor.playback, &Playback::clipChanged, this, [this] { fields_.refresh(); });
    connect(&editor.document, &Document::changed, this, &MotionPanel::showMeasurements);
}

QWidget* MotionPanel::addSwitch(const ActionSpec& spec, bool MotionView::*option) {
    QCheckBox* box = fields_.check(spec.text, spec.tip, [option](Workspace& w) { return &(w.motion.*option); });
    addAction(actionOf(box, spec.keys));
    return box;
}

QLayout* MotionPanel::addInPlaceControls() {
    auto* inPlace = new QCheckBox("In Place");
    inPlace->setToolTip("Remove this clip's root motion, here and in an export");
    inPlace->setFocusPolicy(Qt::TabFocus);
    connect(inPlace, &QCheckBox::clicked, this, [this](bool on) { setInPlace(editor_, on); });
    const auto follow = [this, inPlace] {
        inPlace->setEnabled(editor_.playback.clip() != nullptr);
        inPlace->setChecked(
            findEdit<InPlace>(recipeOf(editor_.document.latestWorkspace(), editor_.playback.clipRef())));
    };
    follow();
    connect(&editor_.playback, &Playback::clipChanged, this, follow);
    connect(&editor_.document, &Document::changed, this, follow);
    QSlider* sway = fields_.slider("Sway", "How much of the body's sway around its path stays", [this](Workspace& w) {
        InPlace* edit = inPlaceOf(w, editor_.playback.clipRef());
        return edit ? &edit->sway : nullptr;
    });
    return row({inPlace, hint("Sway"), sway}, 8);
}

QLayout* MotionPanel::addTrailActions() {
    QAction* trail = makeToggle(this, {"Trail", "Draw the path of the selected bone", {}, {Qt::Key_L}}, [this](bool) {
        editor_.document.edit("Set Trail", [this](Workspace& w) {
            if (const std::optional<int> node = editor_.selection.node())
                if (const std::string& bone = editor_.character().skeleton().node(*node).name;
                    w.motion.trails.erase(bone) == 0)
                    w.motion.trails.insert(bone);
        });
    });
    QAction* clear = makeAction(this, {"Clear Trails", "Draw no bone's path"}, [this] {
        editor_.document.edit("Clear Trails", [](Workspace& w) { w.motion.trails.clear(); });
    });
    const auto follow = [this, trail, clear] {
        const std::optional<int> node = editor_.selection.node();
        const std::set<std::string>& trails = editor_.workspace().motion.trails;
        trail->setEnabled(node.has_value());
        trail->setChecked(node && trails.contains(editor_.character().skeleton().node(*node).name));
        clear->setEnabled(!trails.empty());
    };
    connect(&editor_.selection, &Selection::nodeChanged, this, follow);
    connect(&editor_.document, &Document::changed, this, follow);
    addActions({trail, clear});
    return row(
        {pushButton(trail), pushButton(clear),
         addSwitch({"Onion Skins", "Show the poses just before and after", {}, {Qt::Key_K}}, &MotionView::onionSkins),
         Stretch()});
}

QLayout* MotionPanel::addPosingActions() {
    QAction* pose = optionToggle(
        this, editor_.view, &ViewOptions::poseByHand,
        {"Pose by Hand", "Put the gizmo on the selected bone, to move it on top of the clip", {}, {Qt::Key_B}});
    connect(pose, &QAction::triggered, this, [this] { editor_.view.set(&ViewOptions::tool, GizmoTool::rotate); });
    QAction* reset =
        makeAction(this, {"Reset Pose", "Let go of every bone that was posed by hand", {}, {QKeySequence("Alt+R")}},
                   [this] { editor_.document.edit("Reset Pose", [](Workspace& w) { w.posedBones.clear(); }); });
    connect(&editor_.document, &Document::changed, this,
            [this, reset] { reset->setEnabled(!editor_.workspace().posedBones.empty()); });
    addActions({pose, reset});
    return row({pushButton(pose), pushButton(reset), Stretch()});
}

void MotionPanel::showEvent(QShowEvent* /*event*/) {
    showMeasurements();
}

void MotionPanel::showMeasurements() {
    if (!isVisible()) return;
    const MotionStudy& motion = editor_.motion;
    const Skeleton& skeleton = editor_.character().skeleton();
    const std::string& chosen = editor_.workspace().motion.rootBone;
    const double duration = editor_.playback.duration();
    const float distance = glm::length(motion.travel(duration));
    const std::optional<int> carrier = motion.carrier();
    rootMotion_->setText(
        shown((chosen.empty() || skeleton.find(chosen) ? "" : fmt::format("There is no bone '{}'. ", chosen)) +
              (carrier && duration > 0
                   ? fmt::format("'{}' has {:.2f} m of root motion, at {:.2f} m/s{}.", skeleton.label(*carrier),
                                 distance, distance / duration, motion.isInPlace() ? ", which is removed" : "")
                   : "The clip has no root motion.")));

    const Footwork& footwork = motion.footwork();
    float slide = 0;
    for (const FootContact& contact : footwork.contacts) slide = std::max(slide, contact.slide);
    const std::string pace =
        footwork.groundVelocity == glm::vec3(0)
            ? ""
            : fmt::format("They imply a ground speed of {:.2f} m/s. ", glm::length(footwork.groundVelocity));
    feet_->setText(footwork.feet.empty() ? "No bone is named like a foot or toes."
                                         : qs(fmt::format("{}The worst slide is {:.1f} cm.", pace, 100 * slide)));

    QStringList gaps;
    for (const SeamGap& gap : motion.seam())
        if (gaps.size() < 4 && (gap.degrees >= 0.1F || gap.distance >= 1e-3F))
            gaps << shown(
                fmt::format("{}: {:.1f}°, {:.1f} cm", skeleton.label(gap.node), gap.degrees, 100 * gap.distance));
    seam_->setText(gaps.empty() ? "The clip ends as it starts." : gaps.join('\n'));
}

} // namespace rigscope
