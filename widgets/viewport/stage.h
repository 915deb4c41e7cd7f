#pragma once

#include "engine/inspect/stretch.h"
#include "engine/scene/compose.h"
#include "widgets/document/editor.h"
#include "widgets/viewport/hud.h"

#include <QString>

namespace rigscope {

/// What the viewport shows at one moment.
struct Picture {
    struct Caption {
        QString text;
        glm::vec4 color;
        std::optional<glm::vec3> under = {}; ///< A point in the world; with none, it goes in the corner.
        float drop = 30;                     ///< How many pixels under it.
    };

    /// How to read the paint that replaces the materials.
    struct Scale {
        QString title;
        VertexPaint::Style style;
        std::array<QString, 3> marks; ///< At the start, the middle and the end.
    };

    Frame frame;
    std::vector<std::size_t> characters = {}; ///< The figures that are the character. The first is the main one.
    std::vector<Caption> captions = {};
    bool showsSkeleton = false;
    Bounds alsoInView = {}; ///< What a camera should take in beside the meshes.
    std::optional<Scale> scale = {};
    bool hasGround = true; ///< False where the figures stand above each other.
    glm::vec2 flatSize{0}; ///< They then fill that much across and up the view, around the middle of `alsoInView`.
};

/// What a camera should take in: the picture, and the room that its clip needs unless that goes far.
[[nodiscard]] Bounds roomFor(const Editor& editor, const Picture& picture);

/// The box that the character's joints keep within while the clip plays, in the model's space.
[[nodiscard]] Bounds reachOfMotion(const Editor& editor);

/// What a gizmo is on.
struct GizmoTarget {
    glm::mat4 parent; ///< From the transform's space to the world.
    Transform transform;
    std::function<void(const Transform&)> apply;
    std::optional<GizmoTool> tool = {}; ///< The only one that makes sense for it.
};

/// What the viewport shows and edits in one mode. As it is, that is the character alone, which can be posed by hand.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(Editor& edited);

    [[nodiscard]] virtual Picture compose();

    /// Draws over the picture. `quality` is that of moving frames.
    virtual void drawHud(Hud& /*hud*/, const Projection& /*view*/, Quality /*quality*/, bool /*softwareDriver*/) const {
    }

    /// `pose` is the one that is drawn. Empty if there is nothing to edit.
    [[nodiscard]] virtual std::optional<GizmoTarget> gizmoTarget(const Pose& pose) const;

    /// Returns whether it had a use for the click, which otherwise selects a bone.
    virtual bool click(const Picture& /*picture*/, const Projection& /*view*/, glm::vec2 /*pixel*/) { return false; }

    float aspect = 1; ///< The viewport's width in heights, which the viewport keeps up to date.

signals:
    /// Something that only this mode knows of needs drawing.
    void changed();
    /// The same, as one of a run of frames.
    void moved();
    /// The picture needs other room than before.
    void resized();
    /// It is so different that it must be framed again, wherever the user has put the camera.
    void rearranged();

protected:
    /// The character and its props in that pose, with nothing added but which kind of pose it is.
    [[nodiscard]] Picture plainPicture(const Pose& pose) const;
    void addBones(Picture& picture, std::size_t figure, std::span<const int> wrong = {}) const;

    Editor& editor;

private:
    void showInEngine(Picture& picture, const EngineProfile& engine) const;
    [[nodiscard]] const EditStudy::Effect* shownEffect() const;
    void followEffect();
    void showBefore(Picture& picture, const EditStudy::Effect& effect) const;
    void showInfluenceLimit(Picture& picture) const;
    void paintCharacter(Picture& picture);
    void paintStretch(Picture& picture);

    std::shared_ptr<const VertexPaint> selectionPaint_; ///< Made when first needed.
    std::optional<StretchGauge> stretch_;               ///< Likewise.
    bool showsEffect_ = false;
};

} // namespace rigscope
