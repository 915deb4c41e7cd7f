#include "widgets/viewport/annotations.h"

#include "engine/view/colors.h"
#include "engine/view/picking.h"
#include "widgets/round_step.h"
#include "widgets/text.h"
#include "widgets/viewport/bone_labels.h"
#include "widgets/viewport/compass.h"
#include "widgets/viewport/ruler.h"

namespace rigscope {
namespace {

constexpr float scaleHeight = 70;

void drawBoneNames(Hud& hud, const Editor& editor, const Picture& picture, const Figure& figure,
                   const Projection& view) {
    const CharacterRig& character = editor.bones.rig();
    const int selected = editor.selection.node().value_or(noNode);
    std::vector<int> nodes;
    // On a heat map it would cover the very weights that it names. The scale has the name.
    if (selected != noNode && !editor.view.options().weights) nodes.push_back(selected);
    for (int node = 0; editor.view.options().boneNames && node < character.skeleton().size(); ++node)
        if (character.isBone[node] && node != selected) nodes.push_back(node);

    std::vector<LabelRequest> requests;
    std::vector<QString> names;
    for (const int node : nodes) {
        names.push_back(editor.bones.nameOf(node).left(60));
        requests.push_back({view.toPixel(originOf(figure.world * figure.pose.model[node])).value_or(glm::vec2(-1)),
                            hud.tagSize(names.back())});
    }
    const std::vector<std::optional<glm::vec2>> corners =
        placeLabels(requests, view.size() - glm::vec2(0, picture.scale ? scaleHeight : 0));
    for (const bool text : {false, true})
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const std::optional<glm::vec2>& corner = corners[i];
            if (!corner) continue;
            const glm::vec4 color = nodes[i] == selected ? colors::selected : colors::ofSide(character.sides[nodes[i]]);
            const glm::vec2 joint = requests[i].joint;
            if (text) {
                hud.tag(*corner, names[i], color);
            } else {
                hud.line(std::array{joint, *corner + requests[i].size * glm::vec2(corner->x < joint.x ? 1 : 0, 0.5F)},
                         colors::withAlpha(color, 0.6F), 1);
                hud.disc(joint, 2, color);
            }
        }
}

void drawCaptions(Hud& hud, const Picture& picture, const Projection& view, float top) {
    glm::vec2 corner(10, top + 10);
    for (const Picture::Caption& caption : picture.captions) {
        const glm::vec2 size = hud.tagSize(caption.text);
        if (!caption.under) {
            hud.tag(corner, caption.text, caption.color);
            corner.y += size.y + 4;
        } else if (const std::optional<glm::vec2> foot = view.toPixel(*caption.under)) {
            hud.tag({foot->x, std::min(foot->y + caption.drop, view.size().y - size.y - 8)}, caption.text,
                    caption.color, {0.5F, 0});
        }
    }
}

/// Seen edge on, the ground itself does not show.
void drawFloorLine(Hud& hud, const Frame& frame, const Projection& view, Backdrop backdrop) {
    const Camera& camera = view.camera();
    if (!camera.orthographic || std::abs(camera.pitch) > 1 || frame.bounds.empty()) return;
    const std::optional<glm::vec2> level = view.toPixel({camera.target.x, frame.ground.center.y, camera.target.z});
    if (!level) return;
    const glm::vec4 color = colorsOf(backdrop).gridLines;
    hud.line(std::array{glm::vec2(0, level->y), glm::vec2(view.size().x, level->y)}, color, 1.5F);

    // Ticks that stay put in the world show a foot that slides.
    const float pixelsPerMetre = view.size().y / camera.viewHeightAt(camera.target);
    const auto step = static_cast<float>(roundStepAbove(30 / pixelsPerMetre)) * pixelsPerMetre;
    const glm::vec3 scrolled = camera.target + glm::vec3(frame.ground.scroll.x, 0, frame.ground.scroll.y);
    const float first = glm::mod(view.size().x / 2 - glm::dot(scrolled, camera.axes()[0]) * pixelsPerMetre, step);
    for (int tick = 0; first + static_cast<float>(tick) * step < view.size().x; ++tick) {
        const glm::vec2 top(first + static_cast<float>(tick) * step, level->y);
        hud.line(std::array{top, top + glm::vec2(0, 6)}, color, 1);
    }
}

void drawScale(Hud& hud, const Picture::Scale& scale) {
    constexpr int steps = 50;
    constexpr glm::vec2 padding(10, 5);
    const glm::vec2 text = hud.textSize(scale.title);
    const glm::vec2 bar(std::max(text.x, 220.F), 9);
    const glm::vec2 size = glm::vec2(bar.x, 2 * text.y + bar.y + 6) + 2.F * padding;
    const glm::vec2 corner = hud.size() - 10.F - size + padding;
    hud.plate(corner - padding, size);
    hud.text(corner, scale.title, colors::middle);

    const std::span<const glm::vec4> ramp = rampOf(scale.style);
    const glm::vec2 start = corner + glm::vec2(0, text.y + 3 + bar.y / 2);
    for (int step = 0; step < steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        const float place = (share + 0.5F / steps) * static_cast<float>(ramp.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        hud.line(std::array{start + glm::vec2(bar.x * share, 0), start + glm::vec2(bar.x, 0)},
                 glm::mix(ramp[below], ramp[below + 1], glm::fract(place)), bar.y);
    }
    for (float share = 0; const QString& mark : scale.marks) {
        hud.text(start + glm::vec2(bar.x * share, bar.y / 2 + 3), mark, colors::middle, {share, 0});
        share += 0.5F;
    }
}

void drawSelectedVertex(Hud& hud, const Editor& editor, const Picture& picture, const Projection& view) {
    const std::optional<VertexId>& vertex = editor.selection.vertex();
    if (!vertex || picture.characters.empty() || !editor.view.options().showsSkinning()) return;
    const std::optional<glm::vec2> pixel =
        view.toPixel(positionOfVertex(picture.frame.figures[picture.characters[0]], *vertex));
    if (!pixel) return;
    hud.disc(*pixel, 5.5F, colors::background);
    hud.disc(*pixel, 3.5F, glm::vec4(1));
}

/// How to read the colours of a channel view.
void drawLegend(Hud& hud, SurfaceView surface) {
    constexpr std::array legends = {"",
                                    "Base colour",
                                    "Normals: red is +X, green +Y, blue +Z",
                                    "UVs: red is U, green V; grey has none",
                                    "Influences",
                                    "Roughness: black is smooth, white rough",
                                    "Metallic: white is metal",
                                    "Occlusion: black gets no ambient light",
                                    "Alpha: black is clear, white solid"};
    if (surface == SurfaceView::shaded) return;
    glm::vec2 corner = hud.size() - 10.F;
    const int last = static_cast<int>(influenceColors.size()) - 1;
    for (int count = last; count >= 0 && surface == SurfaceView::influences; --count) {
        const QString text = QString("     %1%2").arg(count).arg(count == last ? "+" : "");
        const glm::vec2 size = hud.tagSize(text);
        hud.tag(corner, text, colors::middle, {1, 1});
        hud.disc(corner - size + glm::vec2(11, size.y / 2), 5.5F, influenceColors[count]);
        corner.x -= size.x + 2;
    }
    hud.tag(corner, legends[static_cast<int>(surface)], colors::middle, {1, 1});
}

} // namespace

void drawAnnotations(Hud& hud, const Editor& editor, const Picture& picture, const Projection& view,
                     const AnnotationState& state) {
    const auto sayInMiddle = [&](const QString& text, const glm::vec4& color) {
        hud.tag(view.size() / 2.F, text, color, {0.5F, 0.5F});
    };
    if (!state.failure.isEmpty()) {
        sayInMiddle(state.failure, colors::wrong);
    } else if (editor.document.isEmpty()) {
        sayInMiddle(editor.loading.isBusy() ? "Opening…" : "Drop a character and its clip files here, or press Ctrl+O",
                    colors::middle);
    } else if (editor.character().skeleton().size() == 0) {
        sayInMiddle(modelOf(editor.document.scene().files, editor.workspace().character)
                        ? "The file holds nothing to show"
                        : "The character cannot be opened. Use File > Relink",
                    colors::middle);
    } else {
        const ViewOptions& options = editor.view.options();
        if (options.ground && picture.hasGround) drawFloorLine(hud, picture.frame, view, options.backdrop);
        for (const std::size_t figure : picture.characters)
            drawBoneNames(hud, editor, picture, picture.frame.figures[figure], view);
        if (options.ruler && picture.hasGround) drawRuler(hud, editor.document.scene(), picture, view);
        drawSelectedVertex(hud, editor, picture, view);
        drawCaptions(hud, picture, view, state.coveredHeight);
        picture.scale ? drawScale(hud, *picture.scale) : drawLegend(hud, options.surface);
        drawCompass(hud, view, state.hoveredAxis);
    }
}

} // namespace rigscope
