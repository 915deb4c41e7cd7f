#include "widgets/viewport/stage.h"

#include "engine/core/name_suggestions.h"
#include "engine/core/text.h"
#include "engine/scene/colors.h"
#include "engine/scene/crowd_scene.h"
#include "engine/scene/skeleton_overlay.h"
#include "widgets/text.h"
#include "widgets/viewport/motion_marks.h"

#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {

Bounds roomFor(const Editor& editor, const Picture& picture) {
    const Character& character = editor.character();
    // Onion skins lie where the character does on screen, but far behind it.
    Frame solid = picture.frame;
    if (editor.workspace().motion.onionSkins)
        std::erase_if(solid.figures, [](const Figure& figure) { return figure.ghost.has_value(); });
    Bounds room = tightBounds(solid);
    const Bounds now = room;
    // Joints stand in for the vertices. The rest pose's height keeps the framing alike from clip to clip.
    constexpr int samples = 8;
    for (const std::size_t figure : picture.characters) {
        const glm::mat4& world = picture.frame.figures[figure].world;
        const glm::vec3 middle = character.restBounds.center();
        for (const float y : {character.restBounds.min.y, character.restBounds.max.y})
            if (editor.workspace().hiddenMeshes.empty() && !character.restBounds.empty())
                room.add(transformPoint(world, {middle.x, y, middle.z}));
        for (int sample = 0; sample <= samples && editor.playback.clip(); ++sample) {
            const Pose pose = editor.poseAt(editor.playback.duration() * sample / samples);
            for (const int joint : character.joints) room.add(originOf(world * pose.model[joint]));
        }
    }
    return room.radius() < 2 * now.radius() || now.radius() == 0 ? room : now;
}

Stage::Stage(const Editor& editor) : editor_(editor) {
    const auto forget = [this] {
        selectionPaint_.reset();
        misdrivenPaint_.reset();
        clipByIndex_.reset();
        comparedCharacter_.reset();
    };
    connect(&editor.document, &Document::characterChanged, this, forget);
    connect(&editor.comparison, &Comparison::changed, this, forget);
    connect(&editor.playback, &Playback::clipChanged, this, forget);
    connect(&editor.selection, &Selection::nodeChanged, this, [this] { selectionPaint_.reset(); });
    connect(&editor.selection, &Selection::verticesChanged, this, [this] { selectionPaint_.reset(); });
}

Picture Stage::compose() {
    if (const Crowd* crowd = editor_.crowd.crowd())
        return {composeCrowdFrame(editor_.document.scene(), *crowd, editor_.crowd.workers(),
                                  editor_.workspace().crowd.drawing)};
    const ViewOptions& options = editor_.view.options();
    const bool comparing = options.mode == Mode::compare && editor_.comparison.other();
    const Pose pose = comparing && options.overlayRestPoses ? editor_.character().rest : editor_.pose();
    Picture picture{composeFrame(editor_.document.scene(), pose), {0}};
    picture.showsSkeleton = options.skeleton || comparing || editor_.character().model->instances.empty();
    picture.frame.overlay.throughMeshes = options.skeletonThroughMesh;
    if (!comparing)
        composeSingle(picture, pose);
    else if (options.overlayRestPoses)
        composeRestOverlay(picture);
    else
        composeSideBySide(picture, pose);
    if (options.pose != PoseKind::animated)
        picture.captions.push_back({options.pose == PoseKind::rest ? "Rest pose" : "Bind pose", colors::selected});
    return picture;
}

void Stage::addBones(Picture& picture, std::size_t figure, std::span<const int> wrong) const {
    const Figure& posed = picture.frame.figures[figure];
    addSkeleton(
        picture.frame.overlay, editor_.character(), posed.pose, posed.world,
        {picture.showsSkeleton, editor_.view.options().jointAxes, editor_.selection.node().value_or(noNode), wrong});
}

void Stage::composeSingle(Picture& picture, const Pose& pose) {
    const EnginePreview& preview = editor_.enginePreview;
    Figure& figure = picture.frame.figures[0];
    figure.model = preview.model();
    if (const std::optional<EngineProfile>& engine = preview.engine()) {
        const bool byIndex = engine->bindsBy == BindsBy::index &&
                             editor_.character().sourceOf(editor_.playback.clipIndex().value_or(-1)) > 0;
        picture.captions.push_back(
            {"As in " + shown(engine->title) + (byIndex ? ", bound by index" : ""), colors::selected});
    }
    if (preview.influenceLimit() > 0) {
        const EnginePreview::Displacement moved = preview.displacement(pose);
        QString text = QString("%1: vertices move up to %2 mm")
                           .arg(qs(counted(preview.influenceLimit(), "influence")), fixed(moved.largest * 1000, 1));
        if (moved.largest == 0)
            text = QString("%1: no weight is lost").arg(qs(counted(preview.influenceLimit(), "influence")));
        // An all-grey figure would say less than the figure itself.
        if (editor_.view.options().displacementMap && moved.largest > 0) {
            figure.paint = moved.paint;
            text += QString("; red is %1 mm").arg(fixed(moved.fullScale * 1000, 1));
        }
        picture.captions.push_back({text, colors::middle});
    }
    paintCharacter(picture);
    addBones(picture, 0);
    addMotionMarks(picture, editor_);
}

void Stage::paintCharacter(Picture& picture) {
    const Model& model = *editor_.character().model;
    const std::optional<int> node = editor_.selection.node();
    const bool lit = !editor_.selection.vertices().empty();
    if (!lit && !editor_.view.options().weights) return;
    if (!selectionPaint_)
        selectionPaint_ = std::make_shared<VertexPaint>(
            lit ? paintVertices(model, editor_.selection.vertices())
                : paintWeights(model, node ? std::vector{*node} : std::vector<int>(), VertexPaint::Style::heat));
    picture.frame.figures[0].paint = selectionPaint_;
    if (lit)
        picture.captions.push_back({"The problem's vertices are lit", colors::wrong});
    else
        picture.captions.push_back(
            {node ? "Weights of " + shown(model.skeleton.label(*node)) + ": blue is little, red is all"
                  : "Select a bone to see its weights",
             colors::middle});
}

void Stage::composeSideBySide(Picture& picture, const Pose& byName) {
    const Character& character = editor_.character();
    const std::optional<int> clip = editor_.playback.clipIndex();
    const bool foreign = clip && character.sourceOf(*clip) > 0 && editor_.view.options().pose == PoseKind::animated;
    Pose byIndex = byName;
    std::vector<int> wrong;
    if (foreign) {
        if (!clipByIndex_) clipByIndex_ = character.boundByIndex(*clip);
        evaluatePose(character.skeleton(), &*clipByIndex_, editor_.playback.time(), byIndex);
        wrong = editor_.comparison.misdrivenNodes();
        if (!misdrivenPaint_)
            misdrivenPaint_ =
                std::make_shared<VertexPaint>(paintWeights(*character.model, wrong, VertexPaint::Style::outline));
    } else if (editor_.view.options().pose == PoseKind::animated) {
        picture.captions.push_back({"Pick a clip of a clip file: the character's own need no binding", colors::middle});
    }

    // Apart across the view, so that from no side one hides the other.
    Frame& frame = picture.frame;
    const glm::vec3 apart = editor_.view.camera().axes()[0] * frame.ground.radius * 0.25F;
    frame = {.overlay = {.throughMeshes = frame.overlay.throughMeshes}, .ground = frame.ground};
    picture.characters = {addCharacter(frame, editor_.document.scene(), byName, glm::translate(glm::mat4(1), -apart)),
                          addCharacter(frame, editor_.document.scene(), byIndex, glm::translate(glm::mat4(1), apart))};
    if (!wrong.empty()) frame.figures[picture.characters[1]].paint = misdrivenPaint_;
    addBones(picture, picture.characters[0]);
    addBones(picture, picture.characters[1], wrong);
    markLimbEnds(picture, wrong);
    picture.captions.push_back({"Bound by name", colors::middle, frame.ground.center - apart});
    picture.captions.push_back(
        {wrong.empty() ? "Bound by index" : qs("Bound by index: " + counted(wrong.size(), "wrong bone")),
         wrong.empty() ? colors::middle : colors::wrong, frame.ground.center + apart});
}

/// Swapped limbs trade places whole, so both figures have the same outline. These say which limb is which.
void Stage::markLimbEnds(Picture& picture, const std::vector<int>& wrong) const {
    const Character& character = editor_.character();
    for (const int node : wrong) {
        const std::string part = bodyPartOf(character.skeleton().node(node).name);
        const Side side = character.sides[node];
        if (side == Side::none || (part != "hand" && part != "foot")) continue;
        for (const std::size_t index : picture.characters) {
            const Figure& figure = picture.frame.figures[index];
            picture.captions.push_back({side == Side::left ? "L" : "R", colors::ofSide(side),
                                        originOf(figure.world * figure.pose.model[node]), 12});
        }
    }
}

void Stage::composeRestOverlay(Picture& picture) {
    const Character& character = editor_.character();
    if (!comparedCharacter_)
        comparedCharacter_.emplace(Workspace{editor_.comparison.other()->file}, editor_.document.scene().files);
    const Character& other = *comparedCharacter_;
    Frame& frame = picture.frame;
    const glm::mat4 world = frame.figures[0].world;
    frame.figures.resize(1);
    frame.figures[0].ghost = colors::withAlpha(colors::ghostA, 0.25F);
    frame.figures.push_back(
        {.model = other.model, .pose = other.rest, .world = world, .ghost = colors::withAlpha(colors::ghostB, 0.25F)});
    frame.bounds.add(other.restBounds, world);

    const int selected = editor_.selection.node().value_or(noNode);
    int selectedInOther = noNode;
    for (const JointEntry& joint : editor_.comparison.diff().characterJoints)
        if (joint.node == selected && joint.partner >= 0)
            selectedInOther = editor_.comparison.diff().otherJoints[joint.partner].node;
    const bool axes = editor_.view.options().jointAxes;
    addSkeleton(frame.overlay, character, character.rest, world,
                {.axes = axes, .selected = selected, .color = colors::ghostA});
    addSkeleton(frame.overlay, other, other.rest, world,
                {.axes = axes, .selected = selectedInOther, .color = colors::withAlpha(colors::ghostB, 0.6F)});
    picture.captions.push_back({"Rest pose of " + fileNameOf(character.model->file), colors::ghostA});
    picture.captions.push_back({"Rest pose of " + fileNameOf(other.model->file), colors::ghostB});
}

} // namespace rigscope
