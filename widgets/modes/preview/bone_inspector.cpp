#include "widgets/modes/preview/bone_inspector.h"

#include "engine/core/text.h"
#include "engine/view/colors.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QGridLayout>

namespace rigscope {

BoneInspector::BoneInspector(const Editor& editor) : editor_(editor) {
    auto* grid = new QGridLayout(table_);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(1);
    const std::array spaces = {std::pair("Local", "Now, relative to its parent"),
                               std::pair("Model", "Now, in the model's space"),
                               std::pair("Rest", "As the file has it, relative to its parent")};
    int line = 0;
    for (const auto& [space, meaning] : spaces) {
        QLabel* name = heading(space);
        name->setToolTip(meaning);
        grid->addWidget(name, line, 0);
        for (const auto& [property, unit] :
             {std::pair("Position", "Metres"), std::pair("Rotation", "Degrees about x, then y, then z"),
              std::pair("Scale", "Factors")}) {
            QLabel* caption = hint(property);
            caption->setToolTip(unit);
            grid->addWidget(caption, line, 1);
            for (int axis = 0; axis < 3; ++axis) {
                QLabel* cell = cells_.emplace_back(label());
                cell->setObjectName(QString("%1 %2 %3").arg(space, property, QChar('x' + axis)));
                cell->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
                cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
                cell->setFixedSize(fontMetrics().horizontalAdvance("-000.000"), fontMetrics().height());
                grid->addWidget(cell, line, 2 + axis);
            }
            ++line;
        }
        grid->setRowMinimumHeight(line++, 4);
    }
    title_->setObjectName("inspected");
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    details_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(column({title_, details_, table_}, 8));

    // Numbers that change sixty times a second cannot be read.
    throttle_.setSingleShot(true);
    throttle_.setInterval(100);
    connect(&throttle_, &QTimer::timeout, this, &BoneInspector::showNumbers);
    connect(&editor.playback, &Playback::timeChanged, this, [this] {
        if (!editor_.playback.isPlaying())
            showNumbers();
        else if (!throttle_.isActive() && table_->isVisible())
            throttle_.start();
    });
    connect(&editor.selection, &Selection::nodeChanged, this, &BoneInspector::showBone);
    connect(&editor.document, &Document::changed, this, &BoneInspector::showBone);
    connect(&editor.view, &ViewState::changed, this, &BoneInspector::showBone);
    showBone();
}

void BoneInspector::showEvent(QShowEvent* /*event*/) {
    showNumbers();
}

void BoneInspector::showBone() {
    const Character& character = editor_.character();
    const std::optional<int> node = editor_.selection.node();
    table_->setVisible(node.has_value());
    if (!node) {
        const glm::vec3 size = character.restBounds.size();
        title_->setText(editor_.document.isEmpty() ? "Nothing is open" : fileNameOf(character.model->file));
        details_->setText(
            editor_.document.isEmpty()
                ? "Open a character with File > Open."
                : qs(fmt::format(
                      "{}, {}, {}\n{:.3g} × {:.3g} × {:.3g} m\n{}: {}\n\nClick a bone, in the viewport or the tree, "
                      "to inspect it.",
                      counted(character.joints.size(), "joint"), counted(character.clips.size(), "clip"),
                      counted(totalsOf(*character.model).triangles, "triangle"), size.x, size.y, size.z,
                      describeFormat(character.namedModel->source), describeSpace(character.namedModel->source))));
        return;
    }
    const Skeleton& skeleton = character.skeleton();
    const auto index = std::ranges::find(character.joints, *node) - character.joints.begin();
    const int parent = skeleton.visibleParent(*node);
    const QString role = skeleton.isJoint(*node) ? "Joint of another skin" : "Not a joint";
    title_->setText(shown(skeleton.label(*node)));
    details_->setText((index < std::ssize(character.joints) ? QString("Joint %1").arg(index) : role) +
                      (parent == noNode ? "" : ", child of " + shown(skeleton.label(parent))));
    showNumbers();
}

void BoneInspector::showNumbers() {
    const std::optional<int> node = editor_.selection.node();
    if (!node || !isVisible()) return;
    const Pose pose = editor_.pose();
    auto cell = cells_.begin();
    for (const Transform& transform :
         {pose.local.transforms[*node], decompose(pose.model[*node]), editor_.character().skeleton().node(*node).rest})
        for (const auto& [values, decimals] :
             {std::pair(transform.translation, 3), std::pair(toEulerDegrees(transform.rotation), 1),
              std::pair(transform.scale, 3)})
            for (int axis = 0; axis < 3; ++axis)
                (*cell++)->setText(fixed(values[axis], std::abs(values[axis]) < 1000 ? decimals : 0));
}

} // namespace rigscope
