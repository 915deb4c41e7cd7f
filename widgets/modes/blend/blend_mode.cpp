#include "widgets/modes/blend/blend_mode.h"

#include "engine/view/colors.h"
#include "widgets/assign.h"
#include "widgets/modes/blend/blend_panel.h"
#include "widgets/text.h"
#include "widgets/viewport/motion_marks.h"

namespace rigscope {
namespace {

void addBlendGhosts(Picture& picture, const Editor& editor, const BlendPreview& blend) {
    const std::vector<WeightedClip> parts = blend.partsAt(editor.playback.time());
    const glm::vec3 apart = editor.view.camera().axes()[0] * picture.frame.ground.radius * 0.36F;
    for (std::size_t side = 0; side < 2; ++side) {
        if (!parts[side].clip) continue;
        Pose pose = poseAt(editor.document.scene(), {.clip = *parts[side].clip}, parts[side].time);
        const glm::vec4 color = colors::ofClip(blend.indexOf(parts[side]));
        const glm::vec3 shift = side == 0 ? -apart : apart;
        addGhost(picture.frame, std::move(pose), colors::withAlpha(color, 0.25F + 0.35F * parts[side].weight),
                 glm::translate(glm::mat4(1), shift));
        picture.captions.push_back(
            {QString("%1 %2%").arg(shown(parts[side].clip->label()), fixed(100 * parts[side].weight, 0)), color,
             picture.frame.ground.center + shift});
    }
}

class BlendStage : public Stage {
public:
    explicit BlendStage(Editor& edited) : Stage(edited) {
        connect(&editor.document, &Document::changed, this, [this, hadGhosts = false]() mutable {
            if (assignChanges(hadGhosts, editor.workspace().blend.ghosts)) emit resized();
        });
    }

    Picture compose() override {
        Picture picture = Stage::compose();
        const BlendPreview* blend = editor.playback.blend();
        if (blend && blend->setup().ghosts && blend->setup().kind <= BlendKind::mix &&
            editor.view.options().pose == PoseKind::animated)
            addBlendGhosts(picture, editor, *blend);
        return picture;
    }
};

} // namespace

ModeDescriptor describeBlendMode() {
    return {blendMode, "Try transitions, mixes and layers",
            [](Editor& editor) { return withEditMenu(new BlendPanel(editor), "&Blend"); }, stageOf<BlendStage>};
}

} // namespace rigscope
