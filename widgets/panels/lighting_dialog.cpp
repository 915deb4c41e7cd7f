#include "widgets/panels/lighting_dialog.h"

#include "widgets/panels/bound_fields.h"

#include <QDialog>

namespace rigscope {
namespace {

QLayout* optionSlider(ViewState& view, float ViewOptions::*option, const char* name, const QString& tip,
                      const NumberSpec& spec) {
    const auto set = [&view, option](double value) { view.set(option, static_cast<float>(value)); };
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setToolTip(tip);
    slider->setRange(qRound(spec.min / spec.step), qRound(spec.max / spec.step));
    slider->setMinimumWidth(220);
    QDoubleSpinBox* field = numberField(name, tip, spec, set);
    field->setFixedWidth(field->fontMetrics().horizontalAdvance("-10.0 stops") + 30);
    const auto follow = [&view, option, slider, field, step = spec.step] {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(view.options().*option / step));
        showValue(field, view.options().*option);
    };
    follow();
    QObject::connect(&view, &ViewState::changed, slider, follow);
    QObject::connect(slider, &QSlider::valueChanged, slider, [set, step = spec.step](int place) { set(place * step); });
    return row({slider, field});
}

} // namespace

void showLightingDialog(QWidget* parent, ViewState& view) {
    auto* dialog = parent->findChild<QDialog*>("lighting");
    if (!dialog) {
        dialog = new QDialog(parent);
        dialog->setObjectName("lighting");
        dialog->setWindowTitle("Lighting");
        QAction* reset = makeAction(dialog, {"Reset", "No rotation, and an exposure of 0"}, [&view] {
            view.set(&ViewOptions::lightRotation, 0);
            view.set(&ViewOptions::exposure, 0);
        });
        dialog->setLayout(column(
            {form({{"Rotation", optionSlider(view, &ViewOptions::lightRotation, "Light Rotation",
                                             "Rotates the lighting about the character", {-180, 180, 1, 0, "°"})},
                   {"Exposure", optionSlider(view, &ViewOptions::exposure, "Exposure", "Each stop doubles the light",
                                             {-10, 10, 0.1, 1, " stops"})}}),
             row({Stretch(), pushButton(reset)})},
            12));
        // Out of the way of the character.
        dialog->adjustSize();
        dialog->move(parent->geometry().bottomRight() - QPoint(dialog->width() + 16, dialog->height() + 200));
    }
    dialog->show();
    dialog->raise();
}

} // namespace rigscope
