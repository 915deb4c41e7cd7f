#include "widgets/timeline/key_lanes.h"

#include "engine/anim/clip_timing.h"
#include "widgets/text.h"
#include "widgets/theme.h"

namespace rigscope {
namespace {

/// Keys too close to tell apart become a bar, so the cost follows the width, not the number of keys.
void paintKeys(QPainter& painter, const QRectF& row, const TimeAxis& axis, const std::vector<float>& times,
               bool stepped) {
    constexpr double radius = 4;
    const double y = row.center().y();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::tones().accent);
    for (auto key = std::ranges::lower_bound(times, axis.toTime(axis.left() - radius)); key != times.end();) {
        const double x = axis.toX(*key);
        if (x > axis.right() + radius) break;
        const auto next = std::upper_bound(key + 1, times.end(), axis.toTime(x + radius));
        if (next - key > 1)
            painter.drawRect(QRectF(x, y - 2, std::max(axis.toX(*(next - 1)) - x, radius), 4));
        else if (stepped)
            painter.drawRect(QRectF(x - 3, y - 3, 6, 6));
        else
            painter.drawPolygon(QPolygonF({{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}));
        key = next;
    }
}

} // namespace

Lane noteLane(const QString& title, const QString& note) {
    return {title, [note](QPainter& painter, const QRectF& row, const TimeAxis&) {
                painter.setPen(theme::tones().dimText);
                painter.drawText(row.adjusted(16, 0, 0, 0), Qt::AlignVCenter, note);
            }};
}

Lanes keyLanes(const Editor& editor) {
    const Clip* clip = editor.playback.clip();
    if (!clip)
        return {noteLane({}, "No clip. Add clip files with File > Add Clip Files, or test the skin with Range of "
                             "Motion on the Skin tab.")};
    const std::optional<int> node = editor.selection.node();
    if (!node)
        return {{"All keys",
                 [times = keyTimes(*clip)](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                     paintKeys(painter, row, axis, times, false);
                 }},
                noteLane({}, "Select a bone to see its own keys.")};

    constexpr std::array titles = {"Translation", "Rotation", "Scale", "Morphs"};
    Lanes lanes;
    for (const Property property : {Property::translation, Property::rotation, Property::scale, Property::weights})
        for (const Channel& channel : clip->channelsOf(*node))
            if (channel.property == property)
                lanes.push_back({titles[static_cast<int>(property)],
                                 [curve = channel.curve](QPainter& painter, const QRectF& row, const TimeAxis& axis) {
                                     paintKeys(painter, row, axis, curve->times,
                                               curve->interpolation == Interpolation::step);
                                 }});
    if (lanes.empty())
        lanes.push_back(
            noteLane("Keys", "This clip has none for " + shown(editor.character().skeleton().label(*node)) + "."));
    return lanes;
}

} // namespace rigscope
