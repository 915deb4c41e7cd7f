#include "widgets/timeline/curve_lane.h"

#include "engine/view/colors.h"
#include "widgets/round_step.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/timeline/key_lanes.h"

namespace rigscope {
namespace {

glm::vec3 eulerNear(const glm::quat& rotation, const glm::vec3& before) {
    const auto unwound = [&](const glm::vec3& angles) {
        return angles + 360.F * glm::round((before - angles) / 360.F);
    };
    const glm::vec3 angles = toEulerDegrees(rotation);
    const glm::vec3 first = unwound(angles);
    const glm::vec3 second = unwound({angles.x + 180, 180 - angles.y, angles.z + 180});
    return glm::distance(first, before) <= glm::distance(second, before) ? first : second;
}

struct Graph {
    struct Sample {
        double x;
        std::vector<float> values;
        bool isKey;
    };

    std::vector<Sample> samples;
    float least = std::numeric_limits<float>::max();
    float most = std::numeric_limits<float>::lowest();
    bool dense = false; ///< Whether the keys are too close to be marked.

    /// A sample for each pixel, and one for each key while those can be told apart. So the cost follows the width.
    Graph(const Curve& curve, CurveKind kind, const TimeAxis& axis) {
        auto key = std::ranges::lower_bound(curve.times, axis.start() - 1e-6);
        dense = static_cast<double>(std::ranges::upper_bound(curve.times, axis.end()) - key) >
                (axis.right() - axis.left()) / 5;
        const auto add = [&](double time, bool isKey) {
            samples.push_back(
                {axis.toX(time),
                 curveValues(curve, kind, time, samples.empty() ? std::span<const float>() : samples.back().values),
                 isKey});
            least = std::min(least, std::ranges::min(samples.back().values));
            most = std::max(most, std::ranges::max(samples.back().values));
        };
        for (int pixel = 0; axis.left() + pixel <= axis.right() + 1; ++pixel) {
            const double time = axis.toTime(axis.left() + pixel);
            for (; !dense && key != curve.times.end() && *key <= time; ++key) add(*key, true);
            add(time, false);
        }
    }
};

QColor curveColor(CurveKind kind, int component) {
    if (kind == CurveKind::morphs) return QColor::fromHsv((170 + 67 * component) % 360, 140, 240);
    return component < 3 ? theme::color(colors::axes[component]) : theme::tones().text;
}

/// A dense graph is drawn as one bar for each pixel: stroking thousands of steep segments takes far longer.
void paintComponent(QPainter& painter, const Graph& graph, int component, const QColor& color,
                    const std::function<double(float)>& toY) {
    painter.setPen(QPen(color, 1));
    painter.setBrush(color);
    QPointF before(graph.samples[0].x, toY(graph.samples[0].values[component]));
    for (const Graph::Sample& sample : graph.samples) {
        const QPointF point(sample.x, toY(sample.values[component]));
        if (graph.dense)
            painter.fillRect(
                QRectF(point.x(), std::min(point.y(), before.y()), 1, std::abs(point.y() - before.y()) + 1).toRect(),
                color);
        else
            painter.drawLine(before, point);
        if (sample.isKey) painter.drawEllipse(point, 2, 2);
        before = point;
    }
}

void paintGraph(QPainter& painter, const QRectF& row, const Graph& graph, CurveKind kind, const QString& bone,
                const QStringList& names) {
    const double margin = std::max((graph.most - graph.least) * 0.08, 1e-3);
    const auto toY = [&](float value) {
        return row.bottom() - (value - graph.least + margin) / (graph.most - graph.least + 2 * margin) * row.height();
    };
    const double lineHeight = painter.fontMetrics().height();
    const double step = roundStepAbove((graph.most - graph.least + 2 * margin) * 1.3 * lineHeight / row.height());
    const double lowest = std::ceil((graph.least - margin) / step);
    painter.setClipping(false);
    // A value far from 0 that hardly changes has more steps under it than a number can count.
    for (int mark = 0; mark < 100 && (lowest + mark) * step <= graph.most + margin; ++mark) {
        const double value = (lowest + mark) * step;
        const double y = toY(static_cast<float>(value));
        painter.setPen(value == 0 ? theme::tones().line : theme::tones().raised);
        painter.drawLine(QPointF(row.left(), y), QPointF(row.right(), y));
        painter.setPen(theme::tones().dimText);
        painter.drawText(
            QRectF(0, std::clamp(y - lineHeight / 2, row.top(), row.bottom() - lineHeight), row.left() - 4, lineHeight),
            Qt::AlignRight, fixed(value, decimalsOfStep(step)) + (kind == CurveKind::euler ? "°" : ""));
    }
    painter.setClipping(true);
    double legendX = row.left() + 20;
    painter.setPen(theme::tones().text);
    painter.drawText(QPointF(legendX, row.top() + painter.fontMetrics().ascent()), bone);
    legendX += painter.fontMetrics().horizontalAdvance(bone) + 14;
    for (int component = 0; component < names.size(); ++component) {
        const auto isUsed = [component](const Graph::Sample& sample) { return sample.values[component] != 0; };
        if (kind == CurveKind::morphs && std::ranges::none_of(graph.samples, isUsed)) continue;
        paintComponent(painter, graph, component, curveColor(kind, component), toY);
        painter.drawText(QPointF(legendX, row.top() + painter.fontMetrics().ascent()), names[component]);
        legendX += painter.fontMetrics().horizontalAdvance(names[component]) + 10;
    }
}

} // namespace

std::vector<float> curveValues(const Curve& curve, CurveKind kind, double time, std::span<const float> before) {
    if (kind == CurveKind::euler) {
        const glm::quat rotation = sampleRotation(curve, time);
        const glm::vec3 angles =
            before.empty() ? toEulerDegrees(rotation) : eulerNear(rotation, {before[0], before[1], before[2]});
        return {angles.x, angles.y, angles.z};
    }
    if (kind == CurveKind::quaternion) {
        const glm::quat rotation = sampleRotation(curve, time);
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    }
    std::vector<float> values(curve.width);
    sampleCurve(curve, time, values);
    return values;
}

Lane curveLane(const Editor& editor) {
    const CurveKind kind = editor.view.options().curveKind;
    const Property property = std::array{Property::translation, Property::rotation, Property::rotation, Property::scale,
                                         Property::weights}[static_cast<int>(kind)];
    const Skeleton& skeleton = editor.character().skeleton();
    const Clip* clip = editor.playback.clip();
    if (!clip || editor.playback.blend())
        return noteLane({}, "Curves are those of one clip. Pick one in Preview mode.");
    std::optional<int> node = editor.selection.node();
    // Morph weights are on a mesh's node, which nobody thinks of selecting.
    if (property == Property::weights && (!node || !clip->curveOf(*node, property)))
        if (const auto any = std::ranges::find(clip->channels(), property, &Channel::property);
            any != clip->channels().end())
            node = any->node;
    if (!node)
        return noteLane({}, property == Property::weights ? "This clip animates no morph weights."
                                                          : "Select a bone to see its curves.");
    const Curve* curve = clip->curveOf(*node, property);
    if (!curve)
        return noteLane(
            {}, shown(fmt::format("This clip has no {} keys for {}.", toString(property), skeleton.label(*node))));

    QStringList names;
    for (int component = 0; component < (kind == CurveKind::euler ? 3 : curve->width); ++component)
        names << (kind == CurveKind::morphs ? shown(morphLabel(skeleton.node(*node), component))
                                            : QString("XYZW"[component]));
    return {.title = {},
            .paint =
                [owner = editor.document.scene().character, curve, kind, names,
                 bone = editor.bones.nameOf(*node)](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                    paintGraph(painter, row, Graph(*curve, kind, axis), kind, bone, names);
                },
            .fillsHeight = true};
}

} // namespace rigscope
