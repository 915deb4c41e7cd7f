#include "widgets/modes/preview/bone_inspector.h"

#include "engine/core/text.h"
#include "widgets/text.h"

#include <QGridLayout>
#include <QSettings>

namespace rigscope {

BoneInspector::BoneInspector(const Editor& editor) : editor_(editor) {
    auto* grid = new QGridLayout(table_);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(1);
    const std::array spaces = {std::pair("Local", "Now, relative to its parent"),
                               std::pair("Model", "Now, in the model's space"),
                               std::pair("Rest", "As the file has it, relative to its parent")};
    spaces_->setLayout(row({}, 1));
    int line = 0;
    for (const auto& [space, meaning] : spaces) {
        QLabel* name = heading(space);
        name->setToolTip(meaning);
        grid->addWidget(name, line, 0);
        QList<QWidget*> block = {name};
        for (const auto& [property, unit] :
             {std::pair("Position", "Metres"), std::pair("Rotation", "Degrees about x, then y, then z"),
              std::pair("Scale", "Factors")}) {
            QLabel* caption = hint(property);
            caption->setToolTip(unit);
            grid->addWidget(caption, line, 1);
            block << caption;
            for (int axis = 0; axis < 3; ++axis) {
                QLabel* cell = cells_.emplace_back(label());
                cell->setObjectName(QString("%1 %2 %3").arg(space, property, QChar('x' + axis)));
                cell->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
                cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
                cell->setFixedSize(fontMetrics().horizontalAdvance("-000.000"), fontMetrics().height());
                grid->addWidget(cell, line, 2 + axis);
                block << cell;
            }
            ++line;
        }
        const QString key = QString("inspector/") + space;
        QAction* shows = makeToggle(this, {space, meaning}, [key](bool on) { QSettings().setValue(key, on); });
        shows->setChecked(true);
        for (const QWidget* part : block) connect(shows, &QAction::toggled, part, &QWidget::setVisible);
        shows->setChecked(QSettings().value(key, line == 3).toBool());
        spaces_->layout()->addWidget(toolButton(shows));
    }
    title_->setObjectName("inspected");
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    details_->setWordWrap(false);
    details_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    facts_->setWordWrap(false);
    facts_->setAlignment(Qt::AlignTop);
    facts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    facts_->setMinimumHeight(3 * fontMetrics().height() + 2);
    for (QWidget* part : {spaces_, table_}) {
        QSizePolicy keepsRoom = part->sizePolicy();
        keepsRoom.setRetainSizeWhenHidden(true);
        part->setSizePolicy(keepsRoom);
    }
    auto* shared = new QGridLayout;
    shared->addWidget(facts_, 0, 0);
    shared->addWidget(table_, 0, 0);
    QHBoxLayout* top = row({title_, spaces_});
    top->setStretchFactor(title_, 1);
    setLayout(column({top, details_, shared}));
    layout()->setContentsMargins(8, 4, 8, 0);
    layout()->setSpacing(3);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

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
    for (QWidget* part : {spaces_, table_}) part->setVisible(node.has_value());
    facts_->setVisible(!node && !editor_.document.isEmpty());
    if (!node) {
        const glm::vec3 size = character.restBounds.size();
        title_->setText(editor_.document.isEmpty() ? "Nothing is open" : fileNameOf(character.model->file));
        details_->setText(editor_.document.isEmpty() ? "Open a character with File > Open."
                                                     : "Click a bone to inspect it.");
        facts_->setText(
            qs(fmt::format("{}, {}, {}\n{:.3g} × {:.3g} × {:.3g} m\n{}: {}", counted(character.joints.size(), "joint"),
                           counted(character.clips.size(), "clip"),
                           counted(totalsOf(*character.model).triangles, "triangle"), size.x, size.y, size.z,
                           describeFormat(character.namedModel->source), describeSpace(character.namedModel->source))));
        facts_->setToolTip(plainTip(facts_->text()));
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
