#pragma once

#include "engine/render/renderer.h"
#include "engine/scene/pose_evaluator.h"
#include "widgets/document/mode.h"

#include <QObject>

#include <functional>
#include <string>

namespace rigscope {

enum class CurveKind : std::uint8_t { translation, euler, quaternion, scale, morphs };
enum class GizmoTool : std::uint8_t { move, rotate, scale };

/// How the scene is looked at. None of it is an edit.
struct ViewOptions {
    Mode mode = {};
    PoseKind pose = PoseKind::animated;
    bool skeleton = false;
    bool skeletonThroughMesh = true;
    bool jointAxes = false;
    bool boneNames = false;
    bool wireframe = false;
    bool weights = false; ///< This, `stretch` and a `surface` other than shaded each switch the others off.
    bool stretch = false;
    bool hidesControlBones = false;
    bool hidesEndBones = false;
    bool hidesNamespaces = false;
    std::string followedBone = {}; ///< The camera moves with it.
    bool grid = false;
    bool overlaysVersions = false;
    bool paintsChanges = true;
    bool ground = true;
    bool ruler = false;
    Lighting lighting = Lighting::studio;
    Backdrop backdrop = Backdrop::slate;
    SurfaceView surface = SurfaceView::shaded;
    ToneMapping toneMapping = ToneMapping::neutral;
    float exposure = 0;
    float lightRotation = 0;
    bool showsEnvironment = false;
    Skinning skinning = Skinning::asInFile;
    bool springs = true;
    bool lightTheme = false;
    bool thumbnails = true;
    bool liveReload = true;
    bool transparentScreenshots = false;
    bool overlayRestPoses = false;

    std::string previewEngine = {};
    int previewInfluences = 0; ///< 0 for the engine's own limit, or for none.
    bool displacementMap = true;

    bool showCurves = false;
    CurveKind curveKind = CurveKind::euler;

    bool beforeAndAfter = false;
    bool poseByHand = false;
    GizmoTool tool = GizmoTool::move;
    bool worldAxes = false;
    bool snap = false;

    bool operator==(const ViewOptions&) const = default;

    [[nodiscard]] DrawOptions drawOptions() const {
        return {.wireframe = wireframe,
                .ground = ground,
                .look = {lighting, backdrop, surface, toneMapping, exposure, lightRotation, showsEnvironment}};
    }
    [[nodiscard]] bool showsSkinning() const { return weights || stretch || surface == SurfaceView::influences; }
    [[nodiscard]] bool isPosing() const { return poseByHand && mode.posesByHand && pose != PoseKind::bind; }
};

class ViewState : public QObject {
    Q_OBJECT

public:
    /// Starts with the switches as they were last left.
    ViewState();

    [[nodiscard]] const ViewOptions& options() const { return options_; }
    /// Crowd mode has a camera of its own.
    [[nodiscard]] const Camera& camera() const { return options_.mode.runsCrowd ? crowdCamera_ : camera_; }
    [[nodiscard]] const Camera& characterCamera() const { return camera_; }

    template <typename Value>
    void set(Value ViewOptions::*option, const std::type_identity_t<Value>& value) {
        ViewOptions edited = options_;
        edited.*option = value;
        setOptions(edited);
    }

    void setOptions(const ViewOptions& options);
    void setCamera(const Camera& camera);
    void resetCameras(const Camera& forCharacter, const Camera& forCrowd);

signals:
    void modeChanged();
    void changed();
    void cameraChanged();

private:
    ViewOptions options_;
    Camera camera_;
    Camera crowdCamera_;
};

} // namespace rigscope
