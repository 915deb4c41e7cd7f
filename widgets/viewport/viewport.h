#pragma once

#include "engine/render/renderer.h"
#include "widgets/viewport/hud.h"
#include "widgets/viewport/quality_governor.h"
#include "widgets/viewport/stage.h"
#include "widgets/viewport/uploader.h"
#include "widgets/viewport/viewport_input.h"

#include <QOpenGLWidget>
#include <QTimer>

namespace rigscope {

/// Draws the stage, and keeps it in view. It draws only when something changes.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    /// Why a viewport cannot work here, if it cannot.
    [[nodiscard]] static std::optional<QString> missingOpenGl();

    /// By the name of their mode. Every mode that is switched on must have one.
    using Stages = std::map<std::string_view, std::unique_ptr<Stage>>;

    Viewport(Editor& editor, Stages stages);
    ~Viewport() override;

    void frameAll();
    void frameSelection();

    /// As the user does: from then on the picture is no longer framed again by itself.
    void moveCamera(const Camera& camera);

    /// Takes that direction. A picture that is framed by itself is framed again.
    void turnCamera(const Camera& camera);
    void zoom(float factor) { input_.zoom(factor); }
    /// For when something covers that many pixels at the top.
    void keepCaptionsBelow(int height);

    /// Draws at a quality that keeps up, and in full once things have come to rest.
    void redrawMoving();

    /// What it shows, at full quality. A transparent one has no ground, labels or gizmo.
    [[nodiscard]] Result<QImage> screenshot(bool transparent);

    /// In logical pixels.
    [[nodiscard]] Projection projection() const;
    [[nodiscard]] Stage& stage() const { return *stages_.at(editor_.view.options().mode.name); }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const ViewportInput& input() const { return input_; }
    [[nodiscard]] Quality movingQuality() const;

    /// Why the last frame could not be drawn; empty if it was.
    [[nodiscard]] const QString& failure() const { return failure_; }

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeGL(int width, int height) override;

private:
    void followFraming();
    void frameIfElsewhere();
    void followBone();
    void drawFrame();
    void finishFrame();
    void releaseGl();
    void drawHud();
    [[nodiscard]] QString cannotDraw(const std::string& cause) const;
    [[nodiscard]] float aspect() const { return static_cast<float>(width()) / static_cast<float>(height()); }
    [[nodiscard]] glm::ivec2 pixelSize() const;
    [[nodiscard]] bool& keepsFramed() { return keepsFramed_[editor_.view.options().mode.runsCrowd ? 1 : 0]; }

    Editor& editor_;
    Stages stages_;
    ViewportInput input_;
    QualityGovernor governor_;
    Uploader uploader_{editor_};
    Picture picture_;
    Bounds framedReach_; ///< Of the clip that the camera was last framed for.
    std::optional<Renderer> renderer_;
    std::optional<Hud> hud_;
    QString failure_;
    QTimer settling_;
    std::optional<Stopwatch> sinceFrame_;
    std::optional<Stopwatch> crowdFrame_; ///< Runs from the end of the last frame if this one followed at once.
    std::optional<std::pair<std::string, glm::vec3>> followed_; ///< The bone, and where it was in the last frame.
    int coveredHeight_ = 0;
    bool hasUnswappedFrame_ = false;
    bool isSoftware_ = false;
    bool takesScreenshot_ = false;

    /// For the character and for the crowd: until the user moves the camera, a change of size frames it again.
    std::array<bool, 2> keepsFramed_ = {true, true};
};

} // namespace rigscope
