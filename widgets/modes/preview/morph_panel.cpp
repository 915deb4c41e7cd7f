#include "widgets/modes/preview/morph_panel.h"

#include "engine/core/text.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

constexpr float steps = 100;
constexpr int morphTitleWidth = 160;

} // namespace

MorphPanel::MorphPanel(Editor& editor)
    : editor_(editor),
      release_(makeAction(this, {"Reset Morph Targets", "Let the clip drive every morph target again"}, [this] {
          editor_.document.edit("Reset Morph Targets", [](Workspace& workspace) {
              workspace.morphWeights.clear();
              workspace.expressions.clear();
              workspace.gaze.reset();
          });
      })) {
    release_->setIconText("Follow the Clip");
    addAction(release_);
    area_->setWidgetResizable(true);
    QHBoxLayout* buttons = row({pushButton(release_), Stretch()});
    buttons->setContentsMargins(6, 0, 6, 6);
    QHBoxLayout* top = row({filter_});
    top->setContentsMargins(6, 6, 6, 0);
    setLayout(column({top, area_, buttons}));
    connect(filter_, &QLineEdit::textChanged, this, &MorphPanel::applyFilter);
    connect(&editor.document, &Document::opened, filter_, &QLineEdit::clear);
    connect(&editor.document, &Document::meshesChanged, this, [this] { stale_ = true; });
    connect(&editor.document, &Document::changed, this, &MorphPanel::showWeights);
    connect(&editor.view, &ViewState::changed, this, &MorphPanel::showWeights);
    connect(
        &editor.playback, &Playback::timeChanged, this,
        [this] {
            if (!stale_) showWeights();
        },
        Qt::QueuedConnection);
}

void MorphPanel::showEvent(QShowEvent* /*event*/) {
    showWeights();
}

void MorphPanel::addControls(Target& target, const QStringList& neighbours) {
    const std::string& name = target.name;
    QLabel* title = label(elidedAmong(target.title, neighbours, fontMetrics(), morphTitleWidth));
    title->setToolTip(plainTip(target.title + shown("\nOn " + quotedList(target.meshes, 6))));
    title->setFixedWidth(morphTitleWidth);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(qs(name));
    slider->setRange(0, steps);
    slider->setToolTip("Sets this target's weight, over the clip's");
    QLabel* value = label();
    value->setFixedSize(fontMetrics().horizontalAdvance("-0.00 •"), fontMetrics().height());
    connect(slider, &QSlider::sliderPressed, this, [this] { editor_.document.beginGesture(); });
    connect(slider, &QSlider::sliderReleased, this, [this] { editor_.document.endGesture(); });
    connect(slider, &QSlider::valueChanged, this, [this, meshes = target.meshes, name](int position) {
        editor_.document.edit("Set Morph Weight", [&](Workspace& workspace) {
            for (const std::string& mesh : meshes)
                workspace.morphWeights[mesh][name] = static_cast<float>(position) / steps;
        });
    });
    target.slider = slider;
    target.value = value;
    target.row = widgetOf(row({title, slider, value}));
}

void MorphPanel::applyFilter() {
    if (face_) face_->filter(filter_->text());
    for (const Target& target : targets_)
        target.row->setVisible(target.title.contains(filter_->text(), Qt::CaseInsensitive));
}

void MorphPanel::rebuild() {
    stale_ = false;
    targets_.clear();
    const Character& character = editor_.character();
    std::map<QString, std::size_t> byTitle;
    for (std::size_t instance = 0; instance < character.meshNames.size(); ++instance) {
        const std::string& mesh = character.meshNames[instance];
        const int index = character.model->instances[instance].node;
        const Node& node = character.skeleton().node(index);
        for (int morph = 0; morph < std::ssize(node.morphs); ++morph) {
            // Targets with no name have nothing in common from mesh to mesh.
            const std::string name = morphLabel(node, morph);
            const QString title = shown(node.morphs[morph].name.empty() ? fmt::format("{} {}", mesh, name) : name);
            const auto [place, isNew] = byTitle.emplace(title, targets_.size());
            if (isNew) targets_.push_back({.name = name, .title = title});
            targets_[place->second].meshes.push_back(mesh);
            targets_[place->second].places.push_back(character.skeleton().morphOffset(index) + morph);
        }
    }
    QVBoxLayout* rows = column({}, 8);
    const Avatar& avatar = character.model->avatar;
    face_ = avatar.gaze || !avatar.expressions.empty() ? new FacePanel(editor_.document, morphTitleWidth) : nullptr;
    if (face_) rows->addWidget(face_);
    for (std::size_t place = 0; place < targets_.size(); ++place) {
        addControls(targets_[place], {place > 0 ? targets_[place - 1].title : "",
                                      place + 1 < targets_.size() ? targets_[place + 1].title : ""});
        rows->addWidget(targets_[place].row);
    }
    if (targets_.empty()) rows->addWidget(hint("This character has no morph targets."));
    rows->addStretch();
    area_->setWidget(widgetOf(rows));
    applyFilter();
}

void MorphPanel::showWeights() {
    const auto& overrides = editor_.workspace().morphWeights;
    release_->setEnabled(!overrides.empty() || !editor_.workspace().expressions.empty() || editor_.workspace().gaze);
    if (!isVisible()) return;
    if (stale_) rebuild();
    if (targets_.empty()) return;
    const std::vector<float> weights = editor_.pose().local.morphWeights;
    for (const Target& target : targets_) {
        const bool overridden = std::ranges::any_of(target.meshes, [&](const std::string& mesh) {
            return overrides.contains(mesh) && overrides.at(mesh).contains(target.name);
        });
        // A clip may drive the name on only one of the meshes.
        const float weight =
            weights[std::ranges::max(target.places, {}, [&](int place) { return std::abs(weights[place]); })];
        const QSignalBlocker quiet(target.slider);
        if (!target.slider->isSliderDown()) target.slider->setValue(qRound(std::clamp(weight, 0.F, 1.F) * steps));
        target.value->setText(fixed(weight, 2) + (overridden ? " •" : ""));
    }
}

} // namespace rigscope
