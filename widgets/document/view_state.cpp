#include "widgets/document/view_state.h"

#include "widgets/assign.h"

#include <QSettings>

namespace rigscope {
namespace {

/// Calls `visit(key, option)` for each option that outlasts the window, and `visit(key, option, words)` for enums.
template <typename Visit>
void forEachRemembered(const Visit& visit) {
    visit("view/skeleton", &ViewOptions::skeleton);
    visit("view/throughMesh", &ViewOptions::skeletonThroughMesh);
    visit("view/jointAxes", &ViewOptions::jointAxes);
    visit("view/boneNames", &ViewOptions::boneNames);
    visit("view/hideControlBones", &ViewOptions::hidesControlBones);
    visit("view/hideEndBones", &ViewOptions::hidesEndBones);
    visit("view/hideNamespaces", &ViewOptions::hidesNamespaces);
    visit("view/wireframe", &ViewOptions::wireframe);
    visit("view/ground", &ViewOptions::ground);
    visit("view/ruler", &ViewOptions::ruler);
    visit("view/lighting", &ViewOptions::lighting, lightingNames);
    visit("view/backdrop", &ViewOptions::backdrop, std::span(backdropNames).first(backdropNames.size() - 1));
    visit("view/toneMapping", &ViewOptions::toneMapping, toneMappingNames);
    visit("view/showEnvironment", &ViewOptions::showsEnvironment);
    visit("view/lightTheme", &ViewOptions::lightTheme);
    visit("view/thumbnails", &ViewOptions::thumbnails);
    visit("files/liveReload", &ViewOptions::liveReload);
    visit("share/transparent", &ViewOptions::transparentScreenshots);
    visit("gizmo/worldAxes", &ViewOptions::worldAxes);
    visit("gizmo/snap", &ViewOptions::snap);
}

constexpr std::array switchWords = {"false", "true"};
using Words = std::span<const char* const>;

} // namespace

ViewState::ViewState() {
    const QSettings settings;
    forEachRemembered([&]<typename Value>(const char* key, Value ViewOptions::*option, Words words = switchWords) {
        const auto found = std::ranges::find(words, settings.value(key).toString().toStdString());
        if (found != words.end()) options_.*option = static_cast<Value>(found - words.begin());
    });
}

void ViewState::setOptions(const ViewOptions& options) {
    const ViewOptions old = std::exchange(options_, options);
    if (old == options_) return;
    if (options.weights && !old.weights) options_.stretch = false;
    if (options.stretch && !old.stretch) options_.weights = false;
    if (options.surface != old.surface) options_.weights = options_.stretch = false;
    if (options_.weights || options_.stretch) options_.surface = SurfaceView::shaded;
    forEachRemembered([&](const char* key, auto option, Words words = switchWords) {
        if (old.*option != options_.*option) QSettings().setValue(key, words[static_cast<int>(options_.*option)]);
    });
    emit changed();
    if (old.mode != options_.mode) emit modeChanged();
}

void ViewState::setCamera(const Camera& camera) {
    if (assignChanges(options_.mode.runsCrowd ? crowdCamera_ : camera_, camera)) emit cameraChanged();
}

void ViewState::resetCameras(const Camera& forCharacter, const Camera& forCrowd) {
    camera_ = forCharacter;
    crowdCamera_ = forCrowd;
    emit cameraChanged();
}

} // namespace rigscope
