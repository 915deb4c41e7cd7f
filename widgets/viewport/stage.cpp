#include "widgets/viewport/stage.h"

#include "engine/core/text.h"
#include "engine/view/colors.h"
#include "engine/view/skeleton_overlay.h"
#include "widgets/assign.h"
#include "widgets/text.h"
#include "widgets/viewport/motion_marks.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {

namespace {

QStringList wrapped(const QString& text, qsizetype width) {
    QStringList lines;
    for (const QString& word : text.split(' '))
        if (lines.empty() || lines.back().size() + word.size() >= width)
            lines << word;
        else
            lines.back() += ' ' + word;
    return lines;
}

} // namespace

Bounds reachOfMotion(const Editor& editor) {
    constexpr int samples = 8;
    Bounds reach;
    for (int sample = 0; sample <= samples && editor.playback.clip(); ++sample) {
        const Pose pose = editor.poseAt(editor.playback.duration() * sample / samples);
        for (const int joint : editor.character().joints) reach.add(originOf(pose.model[joint]));
    }
    return reach;
}

Bounds roomFor(const Editor& editor, const Picture& picture) {

    const Character& character = editor.character();
    // Onion skins lie where the character does on screen, but far behind it.
    Frame solid = picture.frame;
    if (editor.workspace().motion.onionSkins)
        std::erase_if(solid.figures, [](const Figure& figure) { return figure.ghost.has_value(); });
    Bounds room = tightBounds(solid);
    room.add(picture.alsoInView);
    const Bounds now = room;
    // Joints stand in for the vertices. The rest pose's height keeps the framing alike from clip to clip.
    const Bounds reach = reachOfMotion(editor);
    for (const std::size_t figure : picture.characters) {
        const glm::mat4& world = picture.frame.figures[figure].world;
        const glm::vec3 middle = reach.empty() ? character.restBounds.center() : reach.center();
        for (const float y : {character.restBounds.min.y, character.restBounds.max.y})
            if (editor.workspace().hiddenMeshes.empty() && !character.model->instances.empty() &&
                !character.restBounds.empty())
                room.add(transformPoint(world, {middle.x, y, middle.z}));
        room.add(reach, world);
    }
    return room.radius() < 4 * now.radius() || now.radius() == 0 ? room : now;
}

Stage::Stage(Editor& edited) : editor(edited) {
    const auto forget = [this] { selectionPaint_.reset(); };
    connect(&editor.document, &Document::derived, this, [this, forget](const CharacterChange& change) {
        if (!change.rig && !change.meshes) return;
        forget();
        stretch_.reset();
    });
    connect(&editor.enginePreview, &EnginePreview::changed, this, &Stage::resized);
    connect(&editor.edits, &EditStudy::changed, this, &Stage::followEffect);
    connect(&editor.view, &ViewState::changed, this, &Stage::followEffect);
    connect(&editor.selection, &Selection::nodeChanged, this, forget);
    connect(&editor.selection, &Selection::verticesChanged, this, forget);
}

Picture Stage::plainPicture(const Pose& pose) const {
    const ViewOptions& options = editor.view.options();
    Picture picture{composeFrame(editor.document.scene(), pose), {0}};
    picture.showsSkeleton = options.skeleton || editor.character().model->instances.empty();
    picture.frame.overlay.throughMeshes = options.skeletonThroughMesh;
    if (options.pose != PoseKind::animated)
        picture.captions.push_back({options.pose == PoseKind::rest ? "Rest pose" : "Bind pose", colors::selected});
    if (options.skinning != Skinning::asInFile)
        picture.captions.push_back(
            {options.skinning == Skinning::linear ? "Linear skinning" : "Dual-quaternion skinning", colors::selected});
    return picture;
}

Picture Stage::compose() {
    Picture picture = plainPicture(editor.pose());
    showInfluenceLimit(picture);
    paintCharacter(picture);
    addBones(picture, 0);
    addMotionMarks(picture, editor);
    if (const EngineProfile* engine = editor.enginePreview.engine()) showInEngine(picture, *engine);
    if (const EditStudy::Effect* effect = shownEffect()) showBefore(picture, *effect);
    return picture;
}

void Stage::addBones(Picture& picture, std::size_t figure, std::span<const int> wrong) const {
    const Figure& posed = picture.frame.figures[figure];
    addSkeleton(
        picture.frame.overlay, editor.bones.rig(), posed.pose, posed.world,
        {picture.showsSkeleton, editor.view.options().jointAxes, editor.selection.node().value_or(noNode), wrong});
}

void Stage::showInEngine(Picture& picture, const EngineProfile& engine) const {
    const Scene& scene = editor.document.scene();
    const SceneMotion motion = editor.shownMotion();
    const glm::vec3 here = picture.frame.ground.center;
    const glm::vec3 apart = besideOffset(scene, editor.view.camera());
    const QString title = shown(engine.title);
    const bool isPosed = !scene.workspace.posedBones.empty() || !scene.workspace.morphWeights.empty();
    picture.captions.push_back({isPosed ? "Posed by hand, which no engine gets" : "As authored", colors::middle, here});
    const auto played = editor.enginePreview.play(motion, editor.playback.clipIndex());
    if (!played) {
        picture.frame.ground.center += apart / 2.F;
        picture.alsoInView.add(here + apart * 1.4F);
        picture.captions.push_back({"No picture in " + title, colors::wrong, here + apart});
        // Captions do not wrap by themselves.
        const QStringList lines = wrapped(shown(played.error().front().message), 34);
        for (float drop = -13.F * static_cast<float>(lines.size()); const QString& line : lines)
            picture.captions.push_back({line, colors::wrong,
                                        here + apart + glm::vec3(0, editor.character().restBounds.size().y / 2, 0),
                                        drop += 26});
        return;
    }
    const EngineFigure added = addEngineFigure(picture.frame, scene, (*played)(editor.playback.time()), apart,
                                               editor.view.options().displacementMap);
    picture.characters.push_back(added.figure);
    addBones(picture, added.figure);
    const QString verdict = added.differs ? qs(fmt::format(": {:.3g} m off", added.distance)) : ": the same";
    picture.captions.push_back({title + (motion.blend ? "'s skinning" : "") + verdict,
                                added.differs ? colors::wrong : colors::middle, here + apart});
}

const EditStudy::Effect* Stage::shownEffect() const {
    return editor.view.options().beforeAndAfter && !editor.playback.blend() ? editor.edits.effect() : nullptr;
}

void Stage::followEffect() {
    // While the next effect is measured, the view keeps the room for it.
    if (!shownEffect() && editor.view.options().beforeAndAfter && editor.edits.isBusy()) return;
    if (assignChanges(showsEffect_, shownEffect() != nullptr)) emit resized();
    if (showsEffect_) emit changed();
}

void Stage::showBefore(Picture& picture, const EditStudy::Effect& effect) const {
    const Character& before = *effect.before.character;
    SceneMotion motion{.wrap = editor.playback.wrap(), .kind = editor.view.options().pose};
    if (const Clip* clip = before.clips.at(before.find(editor.playback.clipRef()).value_or(-1))) motion.clip = *clip;
    const Pose pose = poseAt(effect.before, motion, editor.playback.time());
    const glm::vec3 here = picture.frame.ground.center;
    const glm::vec3 apart = -besideOffset(editor.document.scene(), editor.view.camera());
    const std::size_t figure = addCharacter(picture.frame, effect.before, pose, toMatrix({apart}));
    addSkeleton(picture.frame.overlay, before, pose, picture.frame.figures[figure].world, {picture.showsSkeleton});
    picture.alsoInView.add(before.restBounds, picture.frame.figures[figure].world);
    picture.frame.ground.center += apart / 2.F;
    picture.captions.push_back({"Before", colors::middle, here + apart});
    if (!editor.enginePreview.engine()) picture.captions.push_back({"After", colors::selected, here});
    picture.captions.push_back({effect.title + ": " + qs(describeDistance(effect.distance)), colors::selected});
}

void Stage::showInfluenceLimit(Picture& picture) const {
    const EnginePreview& preview = editor.enginePreview;
    Figure& figure = picture.frame.figures[0];
    figure.model = preview.model();
    if (preview.influenceLimit() <= 0) return;
    QString text = qs(counted(preview.influenceLimit(), "influence"));
    // Measuring walks every vertex.
    if (editor.view.options().displacementMap) {
        const EnginePreview::Displacement moved = preview.displacement(figure.pose);
        text += moved.largest > 0 ? ": vertices move up to " + fixed(moved.largest * 1000, 1) + " mm"
                                  : ": no weight is lost";
        // An all-grey figure would say less than the figure itself.
        if (moved.largest > 0) {
            figure.paint = moved.paint;
            picture.scale = {"Moved by the limit",
                             VertexPaint::Style::heat,
                             {"0", inMetres(moved.fullScale / 2), inMetres(moved.fullScale)}};
        }
    }
    picture.captions.push_back({text, colors::middle});
}

void Stage::paintCharacter(Picture& picture) {
    const Model& model = *editor.character().model;
    const std::optional<int> node = editor.selection.node();
    const bool lit = !editor.selection.vertices().empty();
    if (!lit && editor.view.options().stretch) paintStretch(picture);
    if (!lit && !editor.view.options().weights) return;
    if (!selectionPaint_)
        selectionPaint_ = std::make_shared<VertexPaint>(
            lit ? paintVertices(model, editor.selection.vertices())
                : paintWeights(model, node ? std::vector{*node} : std::vector<int>(), VertexPaint::Style::heat));
    picture.frame.figures[0].paint = selectionPaint_;
    picture.scale.reset();
    if (lit)
        picture.captions.push_back({"The problem's vertices are lit", colors::wrong});
    else
        picture.scale = {node ? "Weights of " + editor.bones.nameOf(*node).left(60)
                              : "Select a bone to see its weights",
                         VertexPaint::Style::heat,
                         {"0", "0.5", "1"}};
}

void Stage::paintStretch(Picture& picture) {
    if (!stretch_) stretch_.emplace(editor.character().model);
    Figure& figure = picture.frame.figures[0];
    figure.paint = std::make_shared<const VertexPaint>(paintRatios(stretch_->measure(figure.pose)));
    picture.scale = {"Edge length against the rest pose", VertexPaint::Style::balance, {"half", "same", "double"}};
}

std::optional<GizmoTarget> Stage::gizmoTarget(const Pose& pose) const {
    const std::optional<int> node = editor.selection.node();
    const Skeleton& skeleton = editor.character().skeleton();
    if (!node || !editor.view.options().isPosing() || *node >= std::ssize(pose.model)) return {};
    const std::string& bone = skeleton.node(*node).name;
    if (skeleton.find(bone) != node) return {};
    const auto posed = editor.workspace().posedBones.find(bone);
    const Transform offset = posed == editor.workspace().posedBones.end() ? Transform() : posed->second;
    return GizmoTarget{toMatrix(editor.workspace().placement) * pose.model[*node] * glm::inverse(toMatrix(offset)),
                       offset, [&document = editor.document, bone](const Transform& transform) {
                           document.edit("Pose Bone", [&](Workspace& workspace) {
                               workspace.posedBones[bone] = transform;
                               if (transform == Transform()) workspace.posedBones.erase(bone);
                           });
                       }};
}

} // namespace rigscope
