#include "widgets/modes/preview/face_panel.h"

#include "widgets/text.h"

namespace rigscope {

FacePanel::FacePanel(Document& document, int titleWidth) : document_(document), titleWidth_(titleWidth) {
    const Avatar& avatar = document.character().model->avatar;
    setLayout(column({heading("Expressions")}));
    for (int axis = 0; avatar.gaze && axis < 2; ++axis)
        addSlider(
            axis == 0 ? "Gaze left" : "Gaze up", {-90, 90}, 1,
            [axis](const Workspace& workspace) { return workspace.gaze.value_or(glm::vec2(0))[axis]; },
            [axis](Workspace& workspace, float degrees) {
                glm::vec2 gaze = workspace.gaze.value_or(glm::vec2(0));
                gaze[axis] = degrees;
                workspace.gaze = gaze == glm::vec2(0) ? std::nullopt : std::optional(gaze);
            });
    for (const Expression& expression : avatar.expressions)
        addSlider(
            shown(expression.name), {0, 100}, 100,
            [name = expression.name](const Workspace& workspace) {
                return workspace.expressions.contains(name) ? workspace.expressions.at(name) : 0;
            },
            [name = expression.name](Workspace& workspace, float weight) {
                workspace.expressions[name] = weight;
                if (weight == 0) workspace.expressions.erase(name);
            });
    layout()->addWidget(heading("Morph targets"));
}

void FacePanel::addSlider(const QString& title, std::pair<int, int> range, int unit,
                          const std::function<float(const Workspace&)>& get,
                          const std::function<void(Workspace&, float)>& set) {
    QLabel* name = label(fontMetrics().elidedText(title, Qt::ElideMiddle, titleWidth_));
    name->setFixedWidth(titleWidth_);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("face " + title);
    slider->setRange(range.first, range.second);
    QLabel* value = label();
    value->setFixedSize(fontMetrics().horizontalAdvance("-0.00 •"), fontMetrics().height());
    const auto follow = [this, slider, value, unit, get] {
        const QSignalBlocker quiet(slider);
        const double now = std::clamp(get(document_.workspace()), -180.F, 180.F);
        slider->setValue(qRound(now * unit));
        value->setText(unit == 1 ? fixed(now, 0) + "°" : fixed(now, 2));
    };
    follow();
    connect(&document_, &Document::changed, this, follow);
    connect(slider, &QSlider::sliderPressed, this, [this] { document_.beginGesture(); });
    connect(slider, &QSlider::sliderReleased, this, [this] { document_.endGesture(); });
    connect(slider, &QSlider::valueChanged, this, [this, title, unit, set](int place) {
        document_.edit("Set " + title, [&](Workspace& workspace) {
            set(workspace, static_cast<float>(place) / static_cast<float>(unit));
        });
    });
    layout()->addWidget(rows_.emplace_back(title, widgetOf(row({name, slider, value}))).second);
}

void FacePanel::filter(const QString& text) {
    for (const auto& [title, line] : rows_) line->setVisible(title.contains(text, Qt::CaseInsensitive));
}

} // namespace rigscope
