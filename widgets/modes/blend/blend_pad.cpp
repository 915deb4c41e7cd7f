#include "widgets/modes/blend/blend_pad.h"

#include "engine/view/colors.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rigscope {

BlendPad::BlendPad(Editor& editor, BlendSpace BlendSetup::*space) : editor_(editor), space_(space) {
    setFixedHeight(isLine() ? 128 : 190);
    setToolTip("Drag the ring to blend, or a clip's point to move it");
    connect(&editor.document, &Document::changed, this, &BlendPad::fitToPoints);
}

void BlendPad::fitToPoints() {
    update();
    if (dragged_ || space().points.empty()) return;
    least_ = most_ = space().points.front().position;
    for (const BlendPoint& point : space().points) {
        least_ = glm::min(least_, point.position);
        most_ = glm::max(most_, point.position);
    }
    const glm::vec2 room = glm::mix(glm::vec2(0), glm::vec2(1), glm::equal(least_, most_));
    least_ -= room;
    most_ += room;
}

QPointF BlendPad::toPixel(glm::vec2 position) const {
    const glm::vec2 share = glm::clamp((position - least_) / (most_ - least_), -0.1F, 1.1F);
    return {area().left() + share.x * area().width(),
            isLine() ? area().center().y() : area().bottom() - share.y * area().height()};
}

void BlendPad::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::tones().base);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::tones().line);
    painter.drawRect(QRectF(toPixel(least_), toPixel(most_)));
    const std::vector<WeightedClip> parts =
        editor_.playback.blend() ? editor_.playback.blend()->partsAt(0) : std::vector<WeightedClip>();
    std::vector<QRectF> taken;
    // The first of the lines above and below the point that has room. With none, the list still has the name.
    const auto writeBy = [&](QPointF at, const QString& text) {
        for (const int line : {-21, 21, -37, 37, -53, 53}) {
            QRectF box(0, 0, fontMetrics().horizontalAdvance(text) + 6, 15.5);
            box.moveCenter({std::clamp(at.x(), box.width() / 2, std::max(width() - box.width() / 2, box.width() / 2)),
                            at.y() + line});
            if (!QRectF(rect()).contains(box) ||
                std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            painter.drawText(taken.emplace_back(box), Qt::AlignCenter, text);
            return;
        }
    };
    for (std::size_t index = 0; index < space().points.size(); ++index) {
        const BlendPoint& point = space().points[index];
        const QPointF at = toPixel(point.position);
        const float weight = index < parts.size() ? parts[index].weight : 0;
        const QColor color = theme::color(colors::ofClip(editor_.character().find(point.clip).value_or(-1)));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::faded(color, 0.3F));
        painter.drawEllipse(at, 4 + 10 * weight, 4 + 10 * weight);
        painter.setBrush(color);
        painter.drawEllipse(at, 4, 4);
        painter.setPen(color);
        writeBy(at, fontMetrics().elidedText(shown(editor_.character().nameOf(point.clip)), Qt::ElideMiddle, 110) +
                        ' ' + fixed(100 * weight, 0) + '%');
    }
    painter.setPen(QPen(theme::color(colors::selected), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(toPixel(space().position), 8, 8);
}

void BlendPad::mousePressEvent(QMouseEvent* event) {
    const auto isUnder = [&](glm::vec2 position, double reach) {
        return QLineF(toPixel(position), event->position()).length() < reach;
    };
    const auto point =
        std::ranges::find_if(space().points, [&](const BlendPoint& each) { return isUnder(each.position, 7); });
    const int index = point == space().points.end() || isUnder(space().position, 10)
                          ? -1
                          : static_cast<int>(point - space().points.begin());
    dragged_ = index;
    editor_.document.beginGesture();
    if (index >= 0)
        emit pointChosen(index);
    else
        mouseMoveEvent(event);
}

void BlendPad::mouseMoveEvent(QMouseEvent* event) {
    if (!dragged_) return;
    const int index = *dragged_;
    glm::vec2 share((event->position().x() - area().left()) / area().width(),
                    (area().bottom() - event->position().y()) / area().height());
    if (index < 0) share = glm::clamp(share, 0.F, 1.F);
    const glm::vec2 position =
        glm::round(glm::mix(least_, most_, share) * 100.F) / 100.F * glm::vec2(1, isLine() ? 0 : 1);
    editor_.document.edit("Drag in Blend Space", [&](Workspace& workspace) {
        BlendSpace& edited = workspace.blend.*space_;
        (index < 0 || index >= std::ssize(edited.points) ? edited.position : edited.points[index].position) = position;
    });
}

void BlendPad::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_.reset();
    editor_.document.endGesture();
    fitToPoints();
}

} // namespace rigscope
