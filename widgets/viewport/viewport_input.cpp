#include "widgets/viewport/viewport_input.h"

#include "engine/view/picking.h"
#include "widgets/assign.h"
#include "widgets/viewport/compass.h"
#include "widgets/viewport/viewport.h"

#include <QMouseEvent>

namespace rigscope {
namespace {

glm::vec2 toVector(QPointF point) {
    return {point.x(), point.y()};
}

} // namespace

ViewportInput::ViewportInput(Editor& editor, Viewport& viewport)
    : editor_(editor), viewport_(viewport), gizmoControl_(editor), card_(new VertexCard(editor, &viewport)) {
    viewport.installEventFilter(this);
    connect(&editor.document, &Document::opened, this, [this] { gizmoControl_.release(); });
    connect(&editor.view, &ViewState::modeChanged, this, [this] { gizmoControl_.cancel(); });
}

std::optional<GizmoTarget> ViewportInput::gizmoTarget() const {
    const std::vector<Figure>& figures = viewport_.picture().frame.figures;
    return figures.empty() ? std::nullopt : viewport_.stage().gizmoTarget(figures[0].pose);
}

std::optional<Gizmo> ViewportInput::gizmo() const {
    const std::optional<GizmoTarget> target = gizmoTarget();
    return target ? std::optional(gizmoControl_.gizmo(*target, viewport_.projection())) : std::nullopt;
}

std::optional<int> ViewportInput::activeHandle() const {
    return gizmoControl_.draggedHandle() ? gizmoControl_.draggedHandle() : hoveredHandle_;
}

std::optional<int> ViewportInput::nodeAt(QPointF position) const {
    const CharacterRig& character = editor_.bones.rig();
    const Picture& picture = viewport_.picture();
    const Projection view = viewport_.projection();
    std::optional<SurfaceHit> nearest;
    for (const std::size_t index : picture.characters) {
        const Figure& figure = picture.frame.figures[index];
        if (const std::optional<int> bone =
                picture.showsSkeleton ? pickBone(character, figure, view, toVector(position)) : std::nullopt)
            return bone;
        const std::optional<SurfaceHit> hit = pickSurface(figure, view.rayThrough(toVector(position)));
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    if (!nearest) return {};
    // A helmet or a sword that is part of the file stands for the bone that carries it.
    const int carrier = character.isBone[nearest->node] ? nearest->node : character.boneParent(nearest->node);
    return carrier == noNode ? nearest->node : carrier;
}

std::optional<SurfaceHit> ViewportInput::surfaceAt(glm::vec2 pixel) const {
    const Picture& picture = viewport_.picture();
    if (picture.characters.empty()) return {};
    return pickSurface(picture.frame.figures[picture.characters[0]], viewport_.projection().rayThrough(pixel));
}

void ViewportInput::followPointer() {
    const std::optional<SurfaceHit> hit =
        pointer_ && editor_.view.options().showsSkinning() ? surfaceAt(*pointer_) : std::nullopt;
    if (!hit) {
        card_->hide();
        return;
    }
    const Figure& figure = viewport_.picture().frame.figures[viewport_.picture().characters[0]];
    const glm::vec2 pixel =
        viewport_.projection().toPixel(positionOfVertex(figure, hit->vertex)).value_or(glm::vec2(0));
    card_->showVertex(*figure.model, hit->vertex, QPointF(pixel.x, pixel.y).toPoint());
}

bool ViewportInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto mouse = [event]() -> const QMouseEvent& { return dynamic_cast<QMouseEvent&>(*event); };
    switch (event->type()) {
    case QEvent::MouseButtonPress: press(mouse()); return true;
    case QEvent::MouseMove: move(mouse()); return true;
    case QEvent::MouseButtonRelease: release(mouse()); return true;
    case QEvent::MouseButtonDblClick:
        press(mouse());
        if (mouse().button() == Qt::LeftButton && !std::exchange(dragged_, true)) viewport_.frameSelection();
        return true;
    case QEvent::Wheel: {
        const auto& wheel = dynamic_cast<QWheelEvent&>(*event);
        zoom(std::pow(0.999F, static_cast<float>(wheel.angleDelta().y())), toVector(wheel.position()));
        return true;
    }
    case QEvent::KeyPress:
        if (dynamic_cast<QKeyEvent&>(*event).key() != Qt::Key_Escape) return false;
        escape();
        return true;
    case QEvent::Leave:
        if (std::exchange(hoveredHandle_, std::nullopt)) viewport_.update();
        if (std::exchange(hoveredAxis_, std::nullopt)) viewport_.update();
        pointer_.reset();
        followPointer();
        return false;
    case QEvent::FocusOut: gizmoControl_.release(); return true;
    default: return false;
    }
}

void ViewportInput::press(const QMouseEvent& event) {
    pressedAt_ = lastAt_ = event.position();
    dragged_ = false;
    if (event.button() != Qt::LeftButton) return;
    if (const std::optional<int> axis = compassHandleAt(viewport_.projection(), toVector(pressedAt_))) {
        viewport_.turnCamera(lookingFrom(*axis, editor_.view.camera()));
        dragged_ = true;
    } else if (const std::optional<GizmoTarget> target = gizmoTarget()) {
        dragged_ = gizmoControl_.press(*target, viewport_.projection(), toVector(pressedAt_));
    }
}

void ViewportInput::move(const QMouseEvent& event) {
    const glm::vec2 at = toVector(event.position());
    pointer_ = event.buttons() == Qt::NoButton ? std::optional(at) : std::nullopt;
    followPointer();
    if (gizmoControl_.draggedHandle()) {
        gizmoControl_.drag(at, event.modifiers().testFlag(Qt::ControlModifier));
        return;
    }
    if (event.buttons() == Qt::NoButton) {
        if (assignChanges(hoveredAxis_, compassHandleAt(viewport_.projection(), at))) viewport_.redrawMoving();
        const std::optional<Gizmo> handles = gizmo();
        if (assignChanges(hoveredHandle_, handles ? handles->handleAt(at) : std::nullopt)) viewport_.redrawMoving();
        return;
    }
    dragged_ |= (event.position() - pressedAt_).manhattanLength() > 3;
    if (!dragged_ || hoveredAxis_) return;

    const glm::vec2 moved = at - toVector(std::exchange(lastAt_, event.position()));
    Camera camera = editor_.view.camera();
    if (event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        camera.orbit(glm::vec2(-moved.x, moved.y) * 0.4F);
        camera.orthographic = false;
    } else {
        camera.pan(glm::vec2(-moved.x, moved.y) / static_cast<float>(viewport_.height()));
    }
    viewport_.moveCamera(camera);
}

void ViewportInput::release(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton) return;
    gizmoControl_.release();
    if (dragged_ || viewport_.stage().click(viewport_.picture(), viewport_.projection(), toVector(event.position())))
        return;
    const std::optional<SurfaceHit> hit = surfaceAt(toVector(event.position()));
    editor_.selection.selectNode(nodeAt(event.position()));
    editor_.selection.selectVertex(hit ? std::optional(hit->vertex) : std::nullopt);
}

void ViewportInput::zoom(float factor, std::optional<glm::vec2> pixel) {
    Camera camera = editor_.view.camera();
    glm::vec3 anchor = camera.target;
    if (pixel) {
        // The surface there, so that orbiting afterwards goes round it; or else the plane of the target.
        const Ray ray = viewport_.projection().rayThrough(*pixel);
        const std::optional<SurfaceHit> hit = surfaceAt(*pixel);
        const glm::vec3 back = camera.axes()[2];
        anchor = ray.origin +
                 ray.direction *
                     (hit ? hit->distance : glm::dot(camera.target - ray.origin, back) / glm::dot(ray.direction, back));
    }
    const float scale = viewport_.picture().frame.ground.radius;
    const float distance = std::clamp(camera.distance * factor, std::min(scale / 500, camera.distance),
                                      std::max(scale * 200, camera.distance));
    camera.zoom(distance / camera.distance, anchor);
    viewport_.moveCamera(camera);
}

void ViewportInput::escape() {
    if (gizmoControl_.draggedHandle()) {
        gizmoControl_.cancel();
        return;
    }
    editor_.selection.selectNode({});
    editor_.selection.selectVertex({});
}

} // namespace rigscope
