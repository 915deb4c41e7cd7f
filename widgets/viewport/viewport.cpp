#include "widgets/viewport/viewport.h"

#include "engine/core/text.h"
#include "engine/edit/rename_bones.h"
#include "engine/scene/crowd_scene.h"
#include "widgets/assign.h"
#include "widgets/images.h"
#include "widgets/text.h"
#include "widgets/viewport/annotations.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QScopedValueRollback>

namespace rigscope {

namespace {

Picture litPicture(Stage& stage, const Editor& editor) {
    Picture picture = stage.compose();
    picture.frame.environment = editor.panorama.environment();
    return picture;
}

} // namespace

std::optional<QString> Viewport::missingOpenGl() {
    QOpenGLContext probe;
    if (probe.create() && !probe.isOpenGLES() && probe.format().version() >= std::pair(3, 3)) return {};
    return "The viewport needs OpenGL 3.3, which the graphics driver does not offer.\n"
           "Update the driver, or start Rigscope with LIBGL_ALWAYS_SOFTWARE=1.\n"
           "The lists, checks and export work without it.";
}

Viewport::Viewport(Editor& editor, Stages stages)
    : editor_(editor), stages_(std::move(stages)), input_(editor, *this), picture_(stage().compose()) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    settling_.setSingleShot(true);
    settling_.setInterval(180);

    const auto redraw = [this] { update(); };
    connect(&settling_, &QTimer::timeout, this, redraw);
    connect(&uploader_, &Uploader::frameWanted, this, redraw);
    connect(&editor.view, &ViewState::changed, this, redraw);
    connect(&editor.panorama, &Panorama::changed, this, redraw);
    connect(&editor.loading, &BackgroundTask::busyChanged, this, redraw);
    connect(&editor.selection, &Selection::nodeChanged, this, redraw);
    connect(&editor.selection, &Selection::attachmentChanged, this, redraw);
    connect(&editor.selection, &Selection::verticesChanged, this, redraw);
    connect(&editor.selection, &Selection::vertexChanged, this, redraw);
    connect(&editor.bones, &BoneFilter::hiddenChanged, this, redraw);
    connect(&editor.comparison, &Comparison::changed, this, redraw);
    connect(&editor.document, &Document::changed, this, &Viewport::redrawMoving);
    connect(&editor.playback, &Playback::timeChanged, this, &Viewport::redrawMoving);
    connect(&editor.view, &ViewState::cameraChanged, this, &Viewport::redrawMoving);
    connect(&editor.crowd, &CrowdRun::changed, this, &Viewport::redrawMoving);
    connect(this, &QOpenGLWidget::frameSwapped, this, &Viewport::finishFrame);
    followFraming();
}

void Viewport::followFraming() {
    const Document* document = &editor_.document;
    // A file that is merely read again leaves the camera alone.
    connect(document, &Document::rigChanged, this, [this, shownFile = std::filesystem::path()]() mutable {
        picture_ = stage().compose();
        if (assignChanges(shownFile, editor_.character().model->file) && keepsFramed()) frameAll();
    });
    for (const auto& [mode, ofMode] : stages_) {
        connect(ofMode.get(), &Stage::changed, this, [this] { update(); });
        connect(ofMode.get(), &Stage::moved, this, &Viewport::redrawMoving);
        connect(ofMode.get(), &Stage::rearranged, this, &Viewport::frameAll);
        connect(ofMode.get(), &Stage::resized, this, [this] {
            if (keepsFramed()) frameAll();
        });
    }
    connect(document, &Document::opened, this, [this] {
        governor_.reset(isSoftware_);
        editor_.view.set(&ViewOptions::followedBone, "");
        const Camera inFront = facingCamera(editor_.character());
        editor_.view.resetCameras(editor_.workspace().camera.value_or(inFront), inFront);
        keepsFramed_ = {!editor_.workspace().camera, true};
        if (keepsFramed()) frameAll();
    });
    connect(&editor_.view, &ViewState::modeChanged, this, [this] {
        const std::size_t figures = picture_.characters.size();
        const bool hadGround = picture_.hasGround;
        picture_ = stage().compose();
        if (keepsFramed() || hadGround != picture_.hasGround || (figures > 0 && figures != picture_.characters.size()))
            frameAll();
    });
    for (const auto signal : {&Playback::clipChanged, &Playback::clipEdited})
        connect(&editor_.playback, signal, this, &Viewport::frameIfElsewhere, Qt::QueuedConnection);
    connect(&editor_.crowd, &CrowdRun::resized, this, [this](bool mustBeInView) {
        if (keepsFramed() || mustBeInView) frameAll();
    });
}

/// Clips that play on much the same spot leave the camera alone, so that they can be compared.
void Viewport::frameIfElsewhere() {
    if (!keepsFramed() || editor_.view.options().mode.runsCrowd) return;
    const Bounds reach = reachOfMotion(editor_);
    const float size = editor_.character().restBounds.radius();
    if (glm::distance(reach.center(), framedReach_.center()) > size ||
        std::abs(reach.radius() - framedReach_.radius()) > size)
        frameAll();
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
    isSoftware_ = created->isSoftware();
    governor_.reset(isSoftware_);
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
    for (const auto& [mode, ofMode] : stages_) ofMode->aspect = aspect();
    editor_.crowd.setPictureSize(pixelSize());
    if (keepsFramed()) frameAll();
}

void Viewport::redrawMoving() {
    // Its frames would slow those that are being timed.
    if (editor_.crowd.isAdvising()) return;
    settling_.start();
    update();
}

Quality Viewport::movingQuality() const {
    // A quality that followed the load would bend the very figures that a crowd is there to show.
    if (editor_.crowd.crowd()) return isSoftware_ ? Quality::low : Quality::high;
    return governor_.quality();
}

glm::ivec2 Viewport::pixelSize() const {
    const QSize pixels = size() * devicePixelRatioF();
    return {pixels.width(), pixels.height()};
}

void Viewport::paintGL() {
    try {
        drawFrame();
    } catch (const std::exception& error) {
        failure_ = cannotDraw(causeOf(error));
        picture_ = {};
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    }
    drawHud();
}

QString Viewport::cannotDraw(const std::string& cause) const {
    return QString("Cannot draw %1: %2").arg(fileNameOf(editor_.workspace().character), shown(cause));
}

void Viewport::keepCaptionsBelow(int height) {
    if (assignChanges(coveredHeight_, height) && !picture_.captions.empty()) update();
}

/// The camera moves as the bone does, so that the user can still pan and zoom.
void Viewport::followBone() {
    const std::string& bone = editor_.view.options().followedBone;
    const std::optional<int> node =
        bone.empty() || picture_.characters.empty() ? std::nullopt : findLabelled(editor_.character().skeleton(), bone);
    const auto before = std::exchange(followed_, std::nullopt);
    if (!node) return;
    const Figure& figure = picture_.frame.figures[picture_.characters[0]];
    const glm::vec3 place = originOf(figure.world * figure.pose.model[*node]);
    if (!isFinite(std::span(&place.x, 3))) return;
    Camera camera = editor_.view.camera();
    camera.target = before && before->first == bone ? camera.target + (place - before->second) : place;
    followed_.emplace(bone, place);
    moveCamera(camera);
}

void Viewport::drawFrame() {
    if (!renderer_) return;
    Renderer& renderer = *renderer_;
    const bool showsCrowd = editor_.crowd.crowd() != nullptr;
    const bool playing = editor_.playback.isPlaying() && !takesScreenshot_;
    const bool moving = !takesScreenshot_ && (playing || settling_.isActive() || editor_.crowd.wantsFrames());
    if (playing && sinceFrame_) governor_.addFrame(sinceFrame_->lap() / 1000);
    sinceFrame_ = playing && !showsCrowd ? std::optional(Stopwatch()) : std::nullopt;
    crowdFrame_ = moving && showsCrowd ? std::optional(crowdFrame_.value_or(Stopwatch())) : std::nullopt;

    hasUnswappedFrame_ = true;

    editor_.crowd.advance();
    picture_ = litPicture(stage(), editor_);
    DrawOptions options = editor_.view.options().drawOptions();
    options.ground = options.ground && picture_.hasGround;
    followBone();
    QMetaObject::invokeMethod(&input_, &ViewportInput::followPointer, Qt::QueuedConnection);
    options.quality = moving ? movingQuality() : Quality::high;
    // Until the meshes are there, the ground and the bones show.
    const Frame& frame = picture_.frame;
    const std::optional<Frame> bare = uploader_.advance(renderer, frame)
                                          ? std::nullopt
                                          : std::optional(Frame{{}, frame.overlay, frame.ground, frame.bounds});
    if (bare) sinceFrame_.reset();
    const Result<> drawn =
        renderer.draw(bare ? *bare : frame, editor_.view.camera(),
                      {defaultFramebufferObject(), pixelSize(), static_cast<float>(devicePixelRatioF())}, options);
    failure_ = drawn ? "" : cannotDraw(drawn.error().message());
}

void Viewport::finishFrame() {
    // The window also swaps when only a panel was painted.
    if (!crowdFrame_ || !renderer_ || !std::exchange(hasUnswappedFrame_, false)) return;
    if (!failure_.isEmpty()) {
        // A frame that was not drawn is quick, and would let the crowd grow.
        editor_.crowd.forgetSearch();
        crowdFrame_.reset();
        return;
    }
    editor_.crowd.addFrame(crowdFrame_->lap(), renderer_->crowdCosts());
    if (editor_.crowd.wantsFrames())
        update();
    else
        crowdFrame_.reset();
}

void Viewport::drawHud() {
    if (!hud_) return;
    Hud& hud = *hud_;
    hud.begin(projection().size(), static_cast<float>(devicePixelRatioF()));
    drawAnnotations(hud, editor_, picture_, projection(),
                    {failure_, input_.hoveredAxis(), takesScreenshot_ ? 0 : static_cast<float>(coveredHeight_)});
    stage().drawHud(hud, projection(), movingQuality(), isSoftware_);
    if (const std::optional<Gizmo> handles = input_.gizmo()) handles->draw(hud, input_.activeHandle());
    if (!hud.end()) QTimer::singleShot(0, this, [this] { update(); });
}

Result<QImage> Viewport::screenshot(bool transparent) {
    if (!renderer_) return fail("nothing has been drawn yet");
    Renderer& renderer = *renderer_;
    if (!transparent) {
        const QScopedValueRollback inFull(takesScreenshot_, true);
        return grabFramebuffer().convertToFormat(QImage::Format_RGB32);
    }
    makeCurrent();
    editor_.crowd.advance();
    DrawOptions options = editor_.view.options().drawOptions();
    options.look.backdrop = Backdrop::transparent;
    return renderer.drawImage(litPicture(stage(), editor_).frame, editor_.view.camera(), pixelSize(), options)
        .map(toQImage);
}

Projection Viewport::projection() const {
    return {editor_.view.camera(), {width(), height()}, picture_.frame.visibleBounds()};
}

void Viewport::frameAll() {
    picture_ = stage().compose();
    Camera camera = editor_.view.camera();
    if (const Crowd* crowd = editor_.crowd.crowd())
        camera = crowdCamera(camera, *crowd, aspect());
    else if (!picture_.hasGround)
        camera.frameFlat(picture_.alsoInView.center(), picture_.flatSize, aspect());
    else if (followed_)
        camera.frame({followed_->second - editor_.character().restBounds.size() * 0.6F,
                      followed_->second + editor_.character().restBounds.size() * 0.6F},
                     aspect());
    else
        camera.frame(roomFor(editor_, picture_), aspect());
    editor_.view.setCamera(camera);
    framedReach_ = reachOfMotion(editor_);
    keepsFramed() = true;
}

void Viewport::frameSelection() {
    const std::optional<int> node = editor_.selection.node();
    if (!node || picture_.frame.figures.empty()) {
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
    camera.frame(bounds, aspect());
    moveCamera(camera);
}

void Viewport::turnCamera(const Camera& camera) {
    editor_.view.setCamera(camera);
    if (keepsFramed()) frameAll();
}

void Viewport::moveCamera(const Camera& camera) {
    keepsFramed() = false;
    editor_.view.setCamera(camera);
}

} // namespace rigscope
