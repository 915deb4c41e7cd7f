#include "widgets/viewport/viewport.h"

#include "engine/scene/picking.h"
#include "widgets/assign.h"
#include "widgets/text.h"
#include "widgets/viewport/annotations.h"

#include <QMouseEvent>
#include <QOpenGLContext>

namespace rigscope {
namespace {

glm::vec2 toVector(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace

void Viewport::requestOpenGl() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

std::optional<QString> Viewport::missingOpenGl() {
    QOpenGLContext probe;
    if (probe.create() && !probe.isOpenGLES() && probe.format().version() >= std::pair(3, 3)) return {};
    return "The viewport needs OpenGL 3.3, which the graphics driver does not offer.\nUpdate the driver, or start "
           "Rigscope with "
           "LIBGL_ALWAYS_SOFTWARE=1.\nThe lists, checks and export work without it.";
}

Viewport::Viewport(Editor& editor)
    : editor_(editor), stage_(editor), gizmoControl_(editor), picture_(stage_.compose()) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    settling_.setSingleShot(true);
    settling_.setInterval(180);
    const auto redraw = [this] { update(); };
    connect(&settling_, &QTimer::timeout, this, redraw);
    connect(&editor.view, &ViewState::changed, this, redraw);
    connect(&editor.selection, &Selection::nodeChanged, this, redraw);
    connect(&editor.selection, &Selection::attachmentChanged, this, redraw);
    connect(&editor.selection, &Selection::verticesChanged, this, redraw);
    connect(&editor.comparison, &Comparison::changed, this, redraw);
    connect(&editor.document, &Document::changed, this, &Viewport::redrawMoving);
    connect(&editor.playback, &Playback::timeChanged, this, &Viewport::redrawMoving);
    connect(&editor.view, &ViewState::cameraChanged, this, &Viewport::redrawMoving);
    connect(&editor.document, &Document::characterChanged, this,
            [this, shownModel = std::weak_ptr<const Model>()]() mutable {
                picture_ = stage_.compose();
                if (std::exchange(shownModel, editor_.character().model).lock() != editor_.character().model &&
                    keepsFramed_)
                    frameAll();
            });
    connect(&editor.document, &Document::changed, this, [this, hadGhosts = false]() mutable {
        if (assignChanges(hadGhosts, editor_.workspace().blend.ghosts) && keepsFramed_) frameAll();
    });
    connect(&editor.document, &Document::opened, this, [this] {
        gizmoControl_.release();
        if (renderer_) {
            makeCurrent();
            governor_.reset(renderer_->isSoftware());
        }
        moveCamera(editor_.workspace().camera.value_or(Camera()));
        if (!editor_.workspace().camera) frameAll();
    });
    connect(&editor.view, &ViewState::modeChanged, this, [this] {
        gizmoControl_.cancel();
        if (keepsFramed_ || stage_.compose().characters.size() != picture_.characters.size()) frameAll();
    });
}

Viewport::~Viewport() {
    if (context()) context()->disconnect(this);
    releaseGl();
}

void Viewport::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseGl);
    Result<Renderer> created = Renderer::create();
    if (!created) {
        editor_.reportError(created.error());
        return;
    }
    governor_.reset(created->isSoftware());
    renderer_ = std::move(*created);
    hud_.emplace(font());
}

void Viewport::releaseGl() {
    makeCurrent();
    hud_.reset();
    renderer_.reset();
    doneCurrent();
}

void Viewport::resizeGL(int /*width*/, int /*height*/) {
    if (keepsFramed_) frameAll();
}

void Viewport::redrawMoving() {
    settling_.start();
    update();
}

void Viewport::paintGL() {
    if (!renderer_) return;
    const bool playing = editor_.playback.isPlaying();
    if (playing && sinceFrame_.isValid()) governor_.addFrame(static_cast<double>(sinceFrame_.nsecsElapsed()) / 1e9);
    playing ? sinceFrame_.start() : sinceFrame_.invalidate();

    picture_ = stage_.compose();
    const ViewOptions& options = editor_.view.options();
    const auto ratio = static_cast<float>(devicePixelRatioF());
    const QSize pixels = size() * devicePixelRatioF();
    const Result<> drawn = renderer_->draw(
        picture_.frame, editor_.view.camera(), {defaultFramebufferObject(), {pixels.width(), pixels.height()}, ratio},
        {playing || settling_.isActive() ? governor_.quality() : Quality::high, options.wireframe, options.ground});
    failure_ = drawn ? "" : "Cannot draw: " + shown(drawn.error().message());
    drawHud();
}

void Viewport::drawHud() {
    if (!hud_) return;
    Hud& hud = *hud_;
    hud.begin(projection().size(), static_cast<float>(devicePixelRatioF()));
    drawAnnotations(hud, editor_, picture_, projection(), failure_);
    if (const std::optional<Gizmo> handles = gizmo())
        handles->draw(hud, gizmoControl_.draggedHandle() ? gizmoControl_.draggedHandle() : hoveredHandle_);
    if (!hud.end()) QTimer::singleShot(0, this, [this] { update(); });
}

Projection Viewport::projection() const {
    return {editor_.view.camera(), {width(), height()}, picture_.frame.visibleBounds()};
}

std::optional<Gizmo> Viewport::gizmo() const {
    return gizmoControl_.gizmo(projection(), picture_.frame.figures[0].pose);
}

void Viewport::frameAll() {
    picture_ = stage_.compose();
    Camera camera = editor_.view.camera();
    camera.frame(roomFor(editor_, picture_), static_cast<float>(width()) / static_cast<float>(height()));
    editor_.view.setCamera(camera);
    keepsFramed_ = true;
}

void Viewport::frameSelection() {
    const std::optional<int> node = editor_.selection.node();
    if (!node) {
        frameAll();
        return;
    }
    const Figure& figure = picture_.frame.figures[0];
    const glm::vec3 joint = originOf(figure.world * figure.pose.model[*node]);
    const float margin = picture_.frame.ground.radius / 16;
    Bounds bounds{joint - margin, joint + margin};
    for (int child = *node + 1; child < editor_.character().skeleton().size(); ++child)
        if (editor_.character().skeleton().node(child).parent == *node)
            bounds.add(originOf(figure.world * figure.pose.model[child]));
    Camera camera = editor_.view.camera();
    camera.frame(bounds, static_cast<float>(width()) / static_cast<float>(height()));
    moveCamera(camera);
}

void Viewport::moveCamera(const Camera& camera) {
    keepsFramed_ = false;
    editor_.view.setCamera(camera);
}

void Viewport::zoom(float factor) {
    Camera camera = editor_.view.camera();
    const float scale = picture_.frame.ground.radius;
    camera.distance = std::clamp(camera.distance * factor, std::min(scale / 500, camera.distance),
                                 std::max(scale * 200, camera.distance));
    moveCamera(camera);
}

std::optional<int> Viewport::nodeAt(QPointF position) const {
    const Character& character = editor_.character();
    const Projection view = projection();
    std::optional<SurfaceHit> nearest;
    for (const std::size_t index : picture_.characters) {
        const Figure& figure = picture_.frame.figures[index];
        if (const std::optional<int> bone =
                picture_.showsSkeleton ? pickBone(character, figure, view, toVector(position)) : std::nullopt)
            return bone;
        const std::optional<SurfaceHit> hit = pickSurface(figure, view.rayThrough(toVector(position)));
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    if (!nearest) return {};
    // A helmet or a sword that is part of the file stands for the bone that carries it.
    const int carrier = character.isBone[nearest->node] ? nearest->node : character.boneParent(nearest->node);
    return carrier == noNode ? nearest->node : carrier;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = lastAt_ = event->position();
    dragged_ = false;
    if (event->button() != Qt::LeftButton) return;
    if (const std::optional<Gizmo> handles = gizmo()) dragged_ = gizmoControl_.press(*handles, toVector(pressedAt_));
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const glm::vec2 at = toVector(event->position());
    if (gizmoControl_.draggedHandle()) {
        gizmoControl_.drag(at, event->modifiers().testFlag(Qt::ControlModifier));
        return;
    }
    if (event->buttons() == Qt::NoButton) {
        const std::optional<Gizmo> handles = gizmo();
        if (assignChanges(hoveredHandle_, handles ? handles->handleAt(at) : std::nullopt)) redrawMoving();
        return;
    }
    dragged_ |= (event->position() - pressedAt_).manhattanLength() > 3;
    if (!dragged_) return;
    const glm::vec2 moved = at - toVector(std::exchange(lastAt_, event->position()));
    Camera camera = editor_.view.camera();
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        camera.orbit(glm::vec2(-moved.x, moved.y) * 0.4F);
        camera.orthographic = false;
    } else {
        camera.pan(glm::vec2(-moved.x, moved.y) / static_cast<float>(height()));
    }
    moveCamera(camera);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    gizmoControl_.release();
    if (dragged_) return;
    const std::optional<int> prop =
        editor_.view.options().mode == Mode::attach
            ? pickAttachment(picture_.frame, projection().rayThrough(toVector(event->position())))
            : std::nullopt;
    if (prop)
        editor_.selection.selectAttachment(prop);
    else
        editor_.selection.selectNode(nodeAt(event->position()));
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (event->button() != Qt::LeftButton || dragged_) return;
    dragged_ = true;
    frameSelection();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(0.999F, static_cast<float>(event->angleDelta().y())));
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        event->ignore();
    else if (gizmoControl_.draggedHandle())
        gizmoControl_.cancel();
    else
        editor_.selection.selectNode({});
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    if (std::exchange(hoveredHandle_, std::nullopt)) update();
}

void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
    gizmoControl_.release();
}

} // namespace rigscope
