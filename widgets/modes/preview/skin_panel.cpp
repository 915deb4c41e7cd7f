#include "widgets/modes/preview/skin_panel.h"

#include "engine/inspect/stretch.h"
#include "engine/model/skinning.h"
#include "engine/scene/compose.h"
#include "widgets/document/edit_actions.h"
#include "widgets/document/option_actions.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/viewport/vertex_card.h"

namespace rigscope {

SkinPanel::SkinPanel(Editor& editor) : editor_(editor) {
    bones_->setHorizontalHeaderLabels({"Bone", "Weight"});
    bones_->horizontalHeaderItem(1)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* list = new ItemList("vertexBones", bones_);
    list->setColumnDigits({7});
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setEmptyText("Click the skin to see which bones move it there. With the heat map or the stretch view on, "
                       "hovering is enough.");
    title_->setObjectName("vertex");
    title_->setIndent(8);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    QAction* worst =
        makeAction(this,
                   {"Go to Worst Stretch",
                    "Find the frame and the vertex of this clip where the skin stretches or collapses most",
                    {},
                    {QKeySequence("Shift+W")}},
                   [this] { goToWorstFrame(); });
    QAction* range =
        makeAction(this, {"Play Range of Motion", "Generate a clip that bends every joint, to test the skin with"},
                   [this] { playRangeOfMotion(); });
    worst->setIconText("Worst Frame");
    range->setIconText("Range of Motion");
    addActions({worst, range});
    QVBoxLayout* tools =
        column({row({pushButton(optionToggle(this, editor.view, &ViewOptions::weights,
                                             {"Heat Map", "Show the selected bone's weights (H)"})),
                     pushButton(optionToggle(this, editor.view, &ViewOptions::stretch,
                                             {"Stretch View", "Show where the skin stretches or collapses (Shift+S)"})),
                     pushButton(worst), Stretch()}),
                row({pushButton(range), Stretch()})});
    tools->setContentsMargins(6, 0, 6, 6);
    setLayout(column({title_, list, tools}));
    layout()->setContentsMargins(0, 6, 0, 0);

    const auto enable = [this, worst, range] {
        const bool hasSkin = !editor_.character().skeleton().skins().empty();
        worst->setEnabled(hasSkin && editor_.playback.clip() && !editor_.playback.blend());
        range->setEnabled(!editor_.character().joints.empty());
    };
    enable();
    listBones();
    connect(&editor.playback, &Playback::clipChanged, this, enable);
    connect(&editor.selection, &Selection::vertexChanged, this, &SkinPanel::listBones);
    connect(&editor.bones, &BoneFilter::namesChanged, this, &SkinPanel::listBones);
    connect(list, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        editor_.selection.selectNode(index.siblingAtColumn(0).data(Qt::UserRole).toInt());
        editor_.view.set(&ViewOptions::weights, true);
    });
}

void SkinPanel::listBones() {
    bones_->setRowCount(0);
    const std::optional<VertexId>& vertex = editor_.selection.vertex();
    title_->setText("No vertex is selected");
    if (!vertex) return;

    const Character& character = editor_.character();
    const std::vector<BoneShare> shares = bonesOf(*character.model, *vertex);
    const Primitive& primitive = primitiveOf(*character.model, *vertex);
    const float sum = weightSum(primitive.influencesOf(vertex->vertex));
    QString remark = std::abs(sum - 1) > 0.0005F ? ", normalized from " + fixed(sum, 3) : "";
    if (shares.empty()) remark = " has no weights";
    if (!character.model->instances[vertex->instance].skins(primitive)) remark = " is not skinned";
    title_->setText(describeVertex(character, *vertex) + remark);
    for (const auto& [node, share] : shares) {
        auto* name = new QStandardItem(editor_.bones.nameOf(node));
        name->setData(node, Qt::UserRole);
        name->setForeground(theme::color(colors::ofSide(character.sides[node])));
        name->setToolTip("Click to see all of this bone's weights");
        auto* weight = new QStandardItem(fixed(share, 3));
        weight->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        bones_->appendRow({name, weight});
    }
}

void SkinPanel::goToWorstFrame() {
    const Scene& scene = editor_.document.scene();
    const int clip = editor_.playback.clipIndex().value_or(-1);
    const auto arrive = [&editor = editor_, character = scene.character, clip](const StretchGauge::Worst& worst) {
        if (editor.document.scene().character != character) return;
        if (std::abs(worst.ratio - 1) < 0.01F) {
            editor.notices.post({Severity::info, "This clip stretches no edge by as much as 1%."});
            return;
        }
        editor.view.set(&ViewOptions::pose, PoseKind::animated);
        editor.view.set(&ViewOptions::stretch, true);
        editor.playback.selectClip(clip);
        editor.playback.pauseAt(worst.time);
        const std::vector<BoneShare> shares = bonesOf(*character->model, worst.vertex);
        editor.selection.selectNode(shares.empty() ? std::nullopt : std::optional(shares[0].node));
        editor.selection.selectVertex(worst.vertex);
        editor.notices.post(
            {Severity::info, QString("Frame %1 is the worst: at the white dot, an edge %2 to %3% of its length.")
                                 .arg(editor.playback.frameAt(worst.time))
                                 .arg(worst.ratio > 1 ? "stretches" : "collapses", fixed(100 * worst.ratio, 0))});
    };
    editor_.searching.start("Looking for the worst stretch", [scene, clip, arrive, rate = editor_.playback.frameRate()](
                                                                 const Progress& progress) {
        const Character& character = *scene.character;
        const std::vector<bool> hidden = composeFrame(scene, character.rest).figures[0].hidden;
        return
            [arrive, worst = StretchGauge(character.model).findWorst(character.clips[clip], rate, hidden, progress)] {
                arrive(worst);
            };
    });
}

void SkinPanel::playRangeOfMotion() {
    const std::vector<Sequence>& subclips = editor_.document.latestWorkspace().sequences;
    const auto made = std::ranges::find_if(subclips, &Sequence::isRangeOfMotion);
    std::string name = made == subclips.end() ? "Range of Motion" : made->name;
    if (made == subclips.end()) {
        if (editor_.character().clips.find(name)) name = freeClipName(editor_, name);
        editor_.document.edit("Add Range of Motion", [&](Workspace& workspace) {
            workspace.sequences.push_back({.name = name, .isRangeOfMotion = true});
        });
    }
    editor_.document.whenShown([this, name] {
        editor_.view.set(&ViewOptions::pose, PoseKind::animated);
        editor_.playback.selectClip(editor_.character().find({{}, name}).value_or(-1));
        editor_.playback.setPlaying(true);
    });
}

} // namespace rigscope
