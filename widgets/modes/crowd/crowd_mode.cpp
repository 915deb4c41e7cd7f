#include "widgets/modes/crowd/crowd_mode.h"

#include "engine/scene/crowd_scene.h"
#include "widgets/modes/crowd/crowd_overlay.h"
#include "widgets/modes/crowd/crowd_panel.h"

namespace rigscope {
namespace {

class CrowdStage : public Stage {
public:
    using Stage::Stage;

    Picture compose() override {
        const Crowd* crowd = editor.crowd.crowd();
        if (!crowd) return Stage::compose();
        return {composeCrowdFrame(editor.document.scene(), *crowd, editor.crowd.workers(),
                                  editor.workspace().crowd.drawing)};
    }

    void drawHud(Hud& hud, const Projection& /*view*/, Quality quality, bool softwareDriver) const override {
        drawCrowdOverlay(hud, editor, quality, softwareDriver);
    }
};

} // namespace

ModeDescriptor describeCrowdMode() {
    return {crowdMode, "See how many instances of this character fit in a frame",
            [](Editor& editor) { return withEditMenu(new CrowdPanel(editor), "Cro&wd"); }, stageOf<CrowdStage>};
}

} // namespace rigscope
