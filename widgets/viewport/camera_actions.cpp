#include "widgets/viewport/camera_actions.h"

#include "engine/edit/body.h"
#include "widgets/controls.h"
#include "widgets/viewport/viewport.h"

namespace rigscope {
namespace {

QAction* followAction(QObject* owner, Editor& editor) {
    QAction* follow = makeToggle(
        owner, {"Follow Bone", "Move the camera with the selected bone, or with the hips", {}, {Qt::Key_D}},
        [&editor](bool on) {
            const Character& character = editor.character();
            const int node = on ? editor.selection.node().value_or(edits::Body(*character.model).hips) : noNode;
            editor.view.set(&ViewOptions::followedBone, node == noNode ? "" : character.skeleton().label(node));
        });
    const auto showState = [follow, &editor] { follow->setChecked(!editor.view.options().followedBone.empty()); };
    QObject::connect(&editor.view, &ViewState::changed, follow, showState);
    QObject::connect(follow, &QAction::triggered, follow, showState);
    return follow;
}

} // namespace

CameraActions cameraActions(QObject* owner, Editor& editor, Viewport* viewport) {
    const auto action = [&](const ActionSpec& spec, const std::function<void(Viewport&)>& act) {
        return makeAction(owner, spec, [viewport, act] {
            if (viewport) act(*viewport);
        });
    };
    const auto side = [&](const char* caption, const ActionSpec& spec, const Camera& direction) {
        QAction* look = action(spec, [&editor, direction](Viewport& shown) {
            editor.view.setCamera(facingCamera(editor.character(), direction));
            shown.frameAll();
        });
        look->setIconText(caption);
        return look;
    };
    const auto flat = [&](const char* name, const char* from, const char* key, float yaw, float pitch) {
        return side(
            name,
            {QString(name) + " View", QString("Look from %1, without perspective").arg(from), {}, {QKeySequence(key)}},
            {.yaw = yaw, .pitch = pitch, .orthographic = true});
    };
    const auto turn = [&](const QString& name, const char* tip, const char* key,
                          const std::function<void(Camera&)>& change) {
        return action({name, tip, {}, {QKeySequence(key)}}, [&editor, change](Viewport& shown) {
            Camera camera = editor.view.camera();
            change(camera);
            shown.turnCamera(camera);
        });
    };

    CameraActions made;
    made.buttons = {
        flat("Front", "the front", "1", 0, 0), flat("Side", "the character's left", "3", 90, 0),
        flat("Top", "above", "7", 0, 90),
        side("3D", {"Perspective View", "Look from the usual angle", {}, {Qt::Key_0}}, {}),
        action(
            {"&Frame Selection", "Bring the selected bone into view, or everything if none is", "frame", {Qt::Key_F}},
            &Viewport::frameSelection)};
    made.all = made.buttons.first(3);
    made.all << flat("Back", "behind", "Ctrl+Alt+1", 180, 0)
             << flat("Other Side", "the character's right", "Ctrl+Alt+3", -90, 0)
             << flat("Bottom", "below", "Ctrl+Alt+7", 0, -90) << made.buttons[3]
             << turn("Opposite View", "Look from the other side", "9",
                     [](Camera& camera) {
                         camera.orbit(std::abs(camera.pitch) == 90 ? glm::vec2(0, -2 * camera.pitch)
                                                                   : glm::vec2(180, 0));
                     })
             << turn("Switch Perspective", "Look with or without perspective", "5",
                     [](Camera& camera) { camera.orthographic = !camera.orthographic; })
             << makeSeparator(owner) << made.buttons[4]
             << action({"Frame A&ll", "Bring everything into view", {}, {QKeySequence("Shift+F")}}, &Viewport::frameAll)
             << followAction(owner, editor) << makeSeparator(owner)
             << action({"Zoom In", "Move the camera closer", {}, {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")}},
                       [](Viewport& shown) { shown.zoom(0.8F); })
             << action({"Zoom Out", "Move the camera away", {}, {QKeySequence("Ctrl+-")}},
                       [](Viewport& shown) { shown.zoom(1.25F); });

    struct Step {
        const char* name;
        const char* digit;
        glm::vec2 direction;
    };
    constexpr std::array<Step, 4> steps = {
        {{"Left", "4", {-1, 0}}, {"Right", "6", {1, 0}}, {"Up", "8", {0, 1}}, {"Down", "2", {0, -1}}}};
    for (const Step& step : steps)
        made.all << turn(QString("Orbit ") + step.name, "Go 15 degrees round the character", step.digit,
                         [step](Camera& camera) { camera.orbit(15.F * step.direction); });
    for (const Step& step : steps)
        made.all << action({QString("Pan ") + step.name,
                            "Move the camera by a tenth of the view",
                            {},
                            {QKeySequence(QString("Ctrl+Alt+") + step.digit)}},
                           [&editor, step](Viewport& shown) {
                               Camera camera = editor.view.camera();
                               camera.pan(0.1F * step.direction);
                               shown.moveCamera(camera);
                           });
    return made;
}

} // namespace rigscope
