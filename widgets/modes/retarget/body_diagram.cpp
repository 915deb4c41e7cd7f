#include "widgets/modes/retarget/body_diagram.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace rigscope {
namespace {

constexpr int firstLeg = static_cast<int>(Role::leftUpperLeg);
constexpr int firstArm = static_cast<int>(Role::leftShoulder);
constexpr int firstFinger = static_cast<int>(Role::leftThumbMetacarpal);
constexpr QPointF palm(42, 274);

/// From the top of the middle line. The character's left is the viewer's right.
QPointF figurePlace(int role) {
    constexpr std::array trunk = {QPointF(0, 116), QPointF(0, 99), QPointF(0, 82),  QPointF(0, 65), QPointF(0, 50),
                                  QPointF(0, 24),  QPointF(9, 14), QPointF(-9, 14), QPointF(0, 36)};
    constexpr std::array leg = {QPointF(14, 128), QPointF(17, 166), QPointF(18, 202), QPointF(32, 209)};
    constexpr std::array arm = {QPointF(15, 59), QPointF(31, 63), QPointF(46, 94), QPointF(58, 124)};
    const auto onSide = [](QPointF left, bool isRight) { return isRight ? QPointF(-left.x(), left.y()) : left; };
    if (role < firstLeg) return trunk[role];
    if (role < firstArm) return onSide(leg[(role - firstLeg) % 4], role - firstLeg >= 4);
    if (role < firstFinger) return onSide(arm[(role - firstArm) % 4], role - firstArm >= 4);
    const int finger = (role - firstFinger) % 15 / 3;
    const int joint = (role - firstFinger) % 3;
    const QPointF fromPalm =
        finger == 0 ? QPointF(-20 - 6 * joint, 4 - 11 * joint) : QPointF(12 * finger - 25, -15 - 12 * joint);
    return onSide(palm + fromPalm, role - firstFinger >= 15);
}

} // namespace

BodyDiagram::BodyDiagram() {
    setMinimumWidth(156);
    setFixedHeight(292);
    setCursor(Qt::PointingHandCursor);
}

void BodyDiagram::showRoles(const Humanoid& roles, const RoleMap& byHand, const Skeleton& skeleton) {
    for (int index = 0; index < roleCount; ++index) {
        const auto role = static_cast<Role>(index);
        const RoleMatch& match = roles[role];
        Dot& dot =
            dots_[index] = {std::ranges::count(mainRoles, role) > 0 ? Standing::missing : Standing::unused, "no bone"};
        if (match.node == noNode) continue;
        dot = {match.confidence < Humanoid::doubtful ? Standing::doubtful : Standing::sure,
               shown(skeleton.label(match.node))};
        if (byHand.contains(std::string(toString(role)))) dot.standing = Standing::byHand;
    }
    update();
}

void BodyDiagram::setChosen(std::optional<Role> role) {
    chosen_ = role;
    update();
}

QPointF BodyDiagram::placeOf(Role role) const {
    return figurePlace(static_cast<int>(role)) + QPointF(width() / 2.0, 0);
}

std::optional<Role> BodyDiagram::roleAt(QPointF position) const {
    std::optional<Role> nearest;
    double reach = 12;
    for (int index = 0; index < roleCount; ++index)
        if (const double distance = QLineF(placeOf(static_cast<Role>(index)), position).length(); distance < reach) {
            reach = distance;
            nearest = static_cast<Role>(index);
        }
    return nearest;
}

void BodyDiagram::paintFigure(QPainter& painter) const {
    const auto stroke = [&](QPointF from, QPointF to, double thickness) {
        painter.setPen(QPen(theme::tones().line, thickness, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(from, to);
    };
    painter.save();
    painter.translate(width() / 2.0, 0);
    stroke({0, 20}, {0, 24}, 38);
    stroke({0, 30}, {0, 70}, 16);
    stroke({0, 74}, {0, 112}, 42);
    for (int side = 0; side < 2; ++side) {
        for (int joint = 0; joint < 3; ++joint) {
            stroke(figurePlace(firstLeg + joint), figurePlace(firstLeg + joint + 1), 21 - 4 * joint);
            stroke(figurePlace(firstArm + joint), figurePlace(firstArm + joint + 1), 18 - 2 * joint);
        }
        stroke(palm + QPointF(0, -1), palm + QPointF(9, -1), 32);
        for (int first = firstFinger; first < firstFinger + 15; first += 3) {
            stroke(palm + QPointF(4, 4), figurePlace(first), 10);
            stroke(figurePlace(first), figurePlace(first + 2), 10);
        }
        painter.scale(-1, 1);
    }
    painter.restore();
}

void BodyDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFigure(painter);
    const theme::Tones& tones = theme::tones();
    painter.setPen(tones.dimText);
    painter.drawText(QRect(width() / 2 - 70, 24, 140, 20), Qt::AlignLeft, "R");
    painter.drawText(QRect(width() / 2 - 70, 24, 140, 20), Qt::AlignRight, "L");
    const std::array colors = {theme::faded(tones.dimText, 0.6F), tones.error, tones.warning, tones.good, tones.accent};
    for (int index = 0; index < roleCount; ++index) {
        const auto role = static_cast<Role>(index);
        const Standing standing = dots_[index].standing;
        const QColor& color = colors[static_cast<int>(standing)];
        const double radius = index >= firstFinger || (role >= Role::leftEye && role <= Role::jaw) ? 3.2 : 4.6;
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(standing >= Standing::doubtful ? QBrush(color) : QBrush());
        painter.drawEllipse(placeOf(role), radius, radius);
        if (role != chosen_) continue;
        painter.setPen(QPen(tones.text, 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(placeOf(role), radius + 3.5, radius + 3.5);
    }
}

void BodyDiagram::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<Role> role = roleAt(event->position())) emit clicked(*role);
}

bool BodyDiagram::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = dynamic_cast<QHelpEvent&>(*event);
    const std::optional<Role> role = roleAt(help.pos());
    QToolTip::showText(help.globalPos(),
                       plainTip(role ? qs(describe(*role)) + ": " + dots_[static_cast<int>(*role)].bone
                                     : "Green is sure, amber doubtful, blue set by hand; a ring has no bone"),
                       this);
    return true;
}

} // namespace rigscope
