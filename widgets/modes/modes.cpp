#include "widgets/controls.h"
#include "widgets/modes/attach/attach_mode.h"
#include "widgets/modes/blend/blend_mode.h"
#include "widgets/modes/compare/compare_mode.h"
#include "widgets/modes/crowd/crowd_mode.h"
#include "widgets/modes/preview/preview_mode.h"
#include "widgets/modes/retarget/retarget_mode.h"
#include "widgets/modes/review/review_mode.h"

namespace rigscope {

std::span<const ModeDescriptor> allModes() {
    static const std::array modes = {describePreviewMode(), describeBlendMode(), describeCompareMode(),
                                     describeAttachMode(),  describeCrowdMode(), describeRetargetMode(),
                                     describeReviewMode()};
    return modes;
}

ModePanel withEditMenu(QWidget* panel, const QString& title) {
    return {panel, {submenu(panel, title, panel->actions())}};
}

} // namespace rigscope
