#include "widgets/document/view_state.h"

#include "widgets/assign.h"

#include <QSettings>

namespace rigscope {
namespace {

constexpr std::array remembered = {std::pair("view/skeleton", &ViewOptions::skeleton),
                                   std::pair("view/throughMesh", &ViewOptions::skeletonThroughMesh),
                                   std::pair("view/jointAxes", &ViewOptions::jointAxes),
                                   std::pair("view/boneNames", &ViewOptions::boneNames),
                                   std::pair("view/wireframe", &ViewOptions::wireframe),
                                   std::pair("view/ground", &ViewOptions::ground),
                                   std::pair("gizmo/worldAxes", &ViewOptions::worldAxes),
                                   std::pair("gizmo/snap", &ViewOptions::snap)};

} // namespace

ViewState::ViewState() {
    const QSettings settings;
    for (const auto& [key, option] : remembered) options_.*option = settings.value(key, options_.*option).toBool();
}

void ViewState::setOptions(const ViewOptions& options) {
    const ViewOptions old = std::exchange(options_, options);
    if (old == options_) return;
    for (const auto& [key, option] : remembered)
        if (old.*option != options_.*option) QSettings().setValue(key, options_.*option);
    emit changed();
    if (old.mode != options_.mode) emit modeChanged();
}

void ViewState::setCamera(const Camera& camera) {
    if (assignChanges(camera_, camera)) emit cameraChanged();
}

} // namespace rigscope
