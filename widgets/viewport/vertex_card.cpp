#include "widgets/viewport/vertex_card.h"

#include "widgets/assign.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>

namespace rigscope {
namespace {

constexpr int cardMargin = 7;

} // namespace

QString describeVertex(const Character& character, const VertexId& vertex) {
    std::size_t number = vertex.vertex;
    for (int part = 0; part < vertex.primitive; ++part)
        number += primitiveOf(*character.model, {vertex.instance, part}).positions.size();
    return shown(fmt::format("Vertex {} of {}", number, character.meshNames[vertex.instance]));
}

VertexCard::VertexCard(const Editor& editor, QWidget* viewport)
    : QWidget(viewport), editor_(editor), marker_(new QWidget(viewport)) {
    marker_->setStyleSheet("background: white; border: 2px solid #15171C; border-radius: 4px");
    marker_->resize(9, 9);
    setObjectName("vertexCard");
    for (QWidget* part : {marker_, static_cast<QWidget*>(this)}) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
        part->hide();
    }
}

void VertexCard::showVertex(const Model& model, const VertexId& vertex, QPoint pixel) {
    std::vector<std::pair<QString, float>> shares;
    for (const auto& [node, share] : bonesOf(model, vertex))
        shares.emplace_back(editor_.bones.nameOf(node).left(40), share);
    if (shares.empty()) shares.emplace_back("No weights", 0);
    if (assignChanges(title_, describeVertex(editor_.character(), vertex).left(60))) update();
    if (assignChanges(shares_, std::move(shares))) update();

    int widest = 150;
    for (const QString& line : lines()) widest = std::max(widest, fontMetrics().horizontalAdvance(line) + 16);
    const QSize size(widest + 2 * cardMargin,
                     static_cast<int>(shares_.size() + 1) * (fontMetrics().height() + 3) + 2 * cardMargin);
    const QSize room = parentWidget()->size();
    constexpr int gap = 24;
    const int left = pixel.x() + gap + size.width() < room.width() ? pixel.x() + gap : pixel.x() - gap - size.width();
    setGeometry({QPoint(left, std::max(std::min(pixel.y() + gap, room.height() - size.height()), 0)), size});
    marker_->move(pixel - QPoint(4, 4));
    marker_->show();
    show();
}

QStringList VertexCard::lines() const {
    QStringList texts(title_);
    for (const auto& [bone, share] : shares_) texts << bone + ' ' + fixed(share, 3);
    return texts;
}

void VertexCard::hideEvent(QHideEvent* /*event*/) {
    if (isHidden()) marker_->hide();
}

void VertexCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setBrush(theme::tones().base);
    painter.setPen(theme::tones().line);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    QRect line(cardMargin, cardMargin, width() - 2 * cardMargin, fontMetrics().height() + 1);
    painter.setPen(theme::tones().dimText);
    painter.drawText(line, Qt::AlignVCenter, title_);
    painter.setPen(theme::tones().text);
    for (const auto& [bone, share] : shares_) {
        line.translate(0, line.height() + 2);
        painter.fillRect(
            QRect(line.topLeft(),
                  QSize(qRound(static_cast<float>(line.width()) * std::clamp(share, 0.F, 1.F)), line.height())),
            theme::tones().highlight);
        painter.drawText(line.adjusted(3, 0, -3, 0), Qt::AlignVCenter, bone);
        painter.drawText(line.adjusted(3, 0, -3, 0), Qt::AlignVCenter | Qt::AlignRight, fixed(share, 3));
    }
}

} // namespace rigscope
