#include "widgets/modes/preview/texture_viewer.h"

#include "engine/model/vertex_values.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QActionGroup>
#include <QDialog>
#include <QPainter>

namespace rigscope {
namespace {

/// In units of the image. A triangle in another tile is brought into the first.
QList<QLineF> uvEdges(const Model& model, const MapUse& use) {
    const Texture texture = use.textureIn(model);
    QList<QLineF> edges;
    for (const PrimitiveId& id : use.primitives) {
        const Primitive& primitive = primitiveOf(model, {id.instance, id.primitive});
        if (primitive.topology != Topology::triangles || texture.uvSet >= std::ssize(primitive.uvSets)) continue;
        for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
            std::array<glm::vec2, 3> corners{};
            for (std::size_t corner = 0; corner < 3; ++corner)
                corners[corner] = texture.uvTransform *
                                  glm::vec3(primitive.uvSets[texture.uvSet][primitive.indices[first + corner]], 1);
            const glm::vec2 tile = glm::floor((corners[0] + corners[1] + corners[2]) / 3.F);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const glm::vec2 from = corners[corner] - tile;
                const glm::vec2 to = corners[(corner + 1) % 3] - tile;
                edges.emplace_back(from.x, from.y, to.x, to.y);
            }
        }
    }
    return edges;
}

class TextureCanvas : public QWidget {
public:
    TextureCanvas(const Model& model, const MapUse& use) : edges_(uvEdges(model, use)) {
        setObjectName("texture");
        setMinimumSize(256, 256);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        if (const int index = use.textureIn(model).image; index >= 0) image_ = model.images[index];
    }

    /// -1 for all.
    void showChannel(int channel) {
        channel_ = channel;
        update();
    }
    void showLayout(bool on) {
        showsLayout_ = on;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QRect area(QPoint(),
                   (image_ ? QSize(image_->width, image_->height) : QSize(1, 1)).scaled(size(), Qt::KeepAspectRatio));
        area.moveCenter(rect().center());
        painter.setClipRect(area);
        constexpr int square = 12;
        for (int y = 0; y * square < area.height(); ++y)
            for (int x = 0; x * square < area.width(); ++x)
                painter.fillRect(area.left() + x * square, area.top() + y * square, square, square,
                                 image_ && (x + y) % 2 == 0 ? theme::tones().line : theme::tones().base);
        if (image_) painter.drawImage(area, picture(area.size() * devicePixelRatioF()));
        if (!showsLayout_) return;

        // A dark line under the light one shows on any picture.
        const bool isDense = edges_.size() > 100'000;
        painter.setRenderHint(QPainter::Antialiasing, !isDense);
        for (const int offset : {1, 0}) {
            painter.setTransform(
                QTransform(area.width(), 0, 0, area.height(), area.left() + offset, area.top() + offset));
            painter.setPen(QPen(offset == 1 ? QColor(0, 0, 0, 150) : QColor(255, 255, 255, 220), 0));
            if (offset == 0 || !isDense) painter.drawLines(edges_);
        }
    }

private:
    [[nodiscard]] QImage picture(QSize size) const {
        QImage whole(image_->rgba.data(), image_->width, image_->height, QImage::Format_RGBA8888);
        if (channel_ >= 0) {
            whole = QImage(whole.size(), QImage::Format_Grayscale8);
            for (int y = 0; y < image_->height; ++y) {
                uchar* line = whole.scanLine(y);
                for (int x = 0; x < image_->width; ++x)
                    line[x] = image_->rgba[4 * (static_cast<std::size_t>(y) * image_->width + x) + channel_];
            }
        }
        return whole.scaled(size, Qt::IgnoreAspectRatio,
                            size.width() < whole.width() ? Qt::SmoothTransformation : Qt::FastTransformation);
    }

    std::shared_ptr<const Image> image_;
    QList<QLineF> edges_;
    int channel_ = -1;
    bool showsLayout_ = true;
};

} // namespace

Texture MapUse::textureIn(const Model& model) const {
    return role ? model.materials[material].texture(*role) : Texture();
}

ImageOrigin MapUse::originIn(const Model& model) const {
    const int image = textureIn(model).image;
    return image >= 0 && image < std::ssize(model.imageOrigins) ? model.imageOrigins[image] : ImageOrigin();
}

QString MapUse::titleIn(const Model& model) const {
    if (!role) return "UV layout";
    const ImageOrigin origin = originIn(model);
    return qs(infoOf(*role).title) +
           (": " + (origin.standIn.empty() ? shown(origin.name) : fileNameOf(origin.standIn)));
}

void showTexture(QWidget* parent, const ModelPtr& model, const MapUse& use) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(use.titleIn(*model));
    auto* canvas = new TextureCanvas(*model, use);
    auto* channels = new QActionGroup(dialog);
    QHBoxLayout* tools = row({}, 2);
    for (int channel = -1; use.role && channel < 4; ++channel) {
        QAction* action =
            channels->addAction(makeToggle(dialog,
                                           {channel < 0 ? "RGBA" : QString("RGBA"[channel]),
                                            channel < 0 ? "Show the whole picture" : "Show this channel alone"},
                                           [canvas, channel](bool) { canvas->showChannel(channel); }));
        action->setChecked(channel < 0);
        tools->addWidget(toolButton(action));
    }
    QAction* layout = makeToggle(dialog, {"UV Layout", "Draw the triangles that use this map"},
                                 [canvas](bool on) { canvas->showLayout(on); });
    layout->setChecked(true);
    tools->addStretch(1);
    tools->addWidget(toolButton(layout));

    const ImageOrigin origin = use.originIn(*model);
    const std::filesystem::path& file = origin.standIn.empty() ? origin.file : origin.standIn;
    const QString where = file.empty() ? "Embedded in " + fileNameOf(model->file) : shown(file.string());
    dialog->setLayout(column({tools, canvas, hint(use.role ? qs(infoOf(*use.role).meaning) + ('\n' + where) : "")}, 8));
    const int side = std::min(parent->window()->height() - 190, 900);
    dialog->resize(side + 16, side + 90);
    dialog->show();
}

} // namespace rigscope
