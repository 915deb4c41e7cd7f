#include "widgets/panels/export_dialog.h"

#include "engine/core/files.h"
#include "engine/scene/export_edits.h"
#include "engine/scene/export_summary.h"
#include "engine/scene/fixes.h"
#include "widgets/document/saving.h"
#include "widgets/panels/bound_fields.h"
#include "widgets/panels/dialogs.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <fmt/ranges.h>

namespace rigscope {
namespace {

/// By identity, since the files may be reloaded while the dialogs are open.
struct ExportChoice {
    std::optional<std::vector<ClipRef>> clips; ///< All if not given.
    std::filesystem::path orderLike;
    ExportSetup setup;
    ExportEdits edits;
};

Result<ExportReport> exportChosen(const Scene& scene, const ExportChoice& choice, const std::filesystem::path& output,
                                  const Progress& progress) {
    std::vector<int> clips;
    for (int clip = 0; !choice.clips && clip < scene.character->clips.size(); ++clip) clips.push_back(clip);
    for (const ClipRef& ref : choice.clips.value_or(std::vector<ClipRef>())) {
        clips.push_back(scene.character->find(ref).value_or(-1));
        if (clips.back() < 0)
            return failIn(output, "it was not written, since the clip '{}' is no longer there", ref.name);
    }
    Workspace workspace = scene.workspace;
    choice.edits.addTo(workspace, *scene.character, clips);
    return withNewEdits(scene, workspace).and_then([&](const Scene& edited) {
        return exportGlb(edited,
                         {.clips = clips, .orderLike = modelOf(scene.files, choice.orderLike), .setup = choice.setup},
                         output, progress);
    });
}

std::filesystem::path suggestedExport(const Editor& editor) {
    const std::filesystem::path& character = editor.workspace().character;
    if (editor.lastExports.contains(character)) return editor.lastExports.at(character);
    const std::filesystem::path& beside = editor.document.file().empty() ? character : editor.document.file();
    return beside.parent_path() / withEnding(character.filename(), "_export.glb");
}

/// The dialog's controls, and what they say.
class ExportForm : public QWidget {
public:
    explicit ExportForm(const Editor& editor)
        : scene_(editor.document.scene()), engines_(enginesOf(scene_.workspace, editor.profiles)),
          setup_(scene_.workspace.exportSetup),
          clips_(new ClipChecklist("exportedClips", *scene_.character, true, [this] { summarize(); })) {
        for (const ClipSource& source : scene_.character->sources)
            order_->addItem(order_->count() == 0 ? "As it is" : "Like " + fileNameOf(source.file));
        included_->setObjectName("exportIncludes");
        leftOut_->setObjectName("exportLeavesOut");
        for (QLabel* text : {included_, leftOut_}) {
            text->setWordWrap(true);
        }
        // Room for one line more, so that nothing moves as the text changes.
        QWidget* summary = widgetOf(form({{"Exported:", included_}, {"Left out:", leftOut_}}));
        summary->setMinimumHeight(summary->sizeHint().height() + fontMetrics().lineSpacing());

        QHBoxLayout* sides = row(
            {column({heading("Clips"), clips_}), column({heading("Contents"), contentControls(),
                                                         heading("For this export only"), editControls(), Stretch()})},
            18);
        sides->setStretch(0, 1);
        setLayout(column({sides, summary}));
        layout()->setSpacing(12);
        summarize();
    }

    [[nodiscard]] const ExportSetup& setup() const { return setup_; }

    [[nodiscard]] ExportChoice choice() const {
        const Character& character = *scene_.character;
        ExportChoice choice{
            {}, order_->currentIndex() > 0 ? character.sources[order_->currentIndex()].file : "", setup_};
        choice.setup.socketsAsJoints |= attachOnlyToJoints(engines_);
        if (const std::vector<int> ticked = clips_->ticked(); std::ssize(ticked) < character.clips.size())
            std::ranges::transform(ticked, back_inserter(choice.clips.emplace()),
                                   [&](int clip) { return character.refOf(clip); });
        ClipRecipe& edits = choice.edits.ofClips;
        const int rootMotion = rootMotion_->currentIndex();
        if (rootMotion == 1 || rootMotion == 2) edits.emplace_back(InPlace{.withTurning = rootMotion == 2});
        if (rootMotion >= 3) edits.emplace_back(MoveRootMotion{rootMotion == 4});
        if (closeLoops_->isChecked()) edits.emplace_back(CloseLoop());
        if (mirror_->isChecked()) edits.emplace_back(Mirror());
        if (rate_->isEnabled()) edits.emplace_back(Resample{static_cast<float>(rate_->value())});
        if (tolerance_->isEnabled())
            edits.emplace_back(ReduceKeys{static_cast<float>(tolerance_->value() / 100), readPackedKeys(engines_)});
        if (scale_->isEnabled()) choice.edits.scale = scale_->value();
        return choice;
    }

private:
    static QCheckBox* checkBox(const QString& text, const QString& tip) {
        auto* box = new QCheckBox(text);
        box->setObjectName(text);
        box->setToolTip(tip);
        return box;
    }

    QCheckBox* setupSwitch(const QString& text, const QString& tip, bool ExportSetup::*option) {
        QCheckBox* box = checkBox(text, tip);
        box->setChecked(setup_.*option);
        connect(box, &QCheckBox::toggled, this, [this, option](bool on) {
            setup_.*option = on;
            summarize();
        });
        return box;
    }

    QLayout* contentControls() {
        QComboBox* textures = comboBox("exportedTextures", "Larger textures are scaled down");
        const std::set<int> sides = {0, 256, 512, 1024, 2048, 4096, setup_.largestTexture};
        for (const int side : sides)
            textures->addItem(side == 0 ? "As they are" : QString("At most %1 pixels").arg(side), side);
        textures->setCurrentIndex(textures->findData(setup_.largestTexture));
        connect(textures, &QComboBox::activated, this,
                [this, textures] { setup_.largestTexture = textures->currentData().toInt(); });
        QCheckBox* joints = setupSwitch("Sockets as joints", "For engines that attach only to joints, such as raylib",
                                        &ExportSetup::socketsAsJoints);
        if (attachOnlyToJoints(engines_)) {
            const QSignalBlocker quiet(joints);
            joints->setChecked(true);
            joints->setEnabled(false);
            joints->setText(joints->text() + " (your engines need it)");
        }
        return column(
            {setupSwitch("Only visible meshes", "Leave out the meshes that are hidden", &ExportSetup::visibleOnly),
             setupSwitch("Props", "Include the attached models, on their bones", &ExportSetup::withProps), joints,
             setupSwitch("Animation only", "Leave out all meshes", &ExportSetup::animationOnly),
             setupSwitch("A file for each clip", "Each gets the clip's name added to its own", &ExportSetup::split),
             form({{"Textures", textures}, {"Joint order", order_}})});
    }

    QLayout* editControls() {
        const auto optional = [](const QString& text, QDoubleSpinBox* field, double value) {
            QCheckBox* box = checkBox(text, field->toolTip());
            field->setValue(value);
            field->setEnabled(false);
            field->setFixedWidth(96);
            connect(box, &QCheckBox::toggled, field, &QWidget::setEnabled);
            return row({box, Stretch(), field});
        };
        return column({form({{"Root motion", rootMotion_}}), row({closeLoops_, mirror_, Stretch()}, 14),
                       optional("Resample", rate_, 30), optional("Reduce keys", tolerance_, 0.1),
                       optional("Scale", scale_, 1)});
    }

    void summarize() {
        const ExportSummary summary = summarizeExport(scene_, {.clips = clips_->ticked(), .setup = setup_});
        const auto sentence = [](const std::vector<std::string>& phrases) {
            const std::string text = phrases.empty() ? "nothing" : fmt::format("{}", fmt::join(phrases, "; "));
            return shown(text).replace(0, 1, qs(text).left(1).toUpper()) + ".";
        };
        included_->setText(sentence(summary.included));
        leftOut_->setText(sentence(summary.leftOut));
    }

    Scene scene_;
    std::vector<EngineProfile> engines_;
    ExportSetup setup_;
    ClipChecklist* clips_;
    QComboBox* order_ =
        comboBox("exportedOrder", "For an engine that binds by index, choose the file whose clips it will play");
    QComboBox* rootMotion_ =
        comboBox("exportedRootMotion", "A root bone is added if there is none",
                 {"As edited", "Remove", "Remove, with rotation", "To a root bone", "To a root bone, with rotation"});
    QCheckBox* closeLoops_ = checkBox("Close loops", "Make each clip's end meet its start");
    QCheckBox* mirror_ = checkBox("Mirror", "Swap left and right");
    QDoubleSpinBox* rate_ =
        numberField("exportedRate", "Put a key on every frame", {1, 1000, 1, 0, " fps"}, [](double) {});
    QDoubleSpinBox* tolerance_ =
        numberField("exportedTolerance", "How far a vertex may end up off, as a share of the model's size",
                    {0.001, 10, 0.05, 3, " %"}, [](double) {});
    QDoubleSpinBox* scale_ =
        numberField("exportedScale", "Resize mesh, rig and clips", {0.0001, 10'000, 0.1, 4, "×"}, [](double) {});
    QLabel* included_ = label();
    QLabel* leftOut_ = label();
};

} // namespace

void askToExport(QWidget* parent, Editor& editor) {
    auto* form = new ExportForm(editor);
    const QDialogButtonBox* buttons =
        openDialog(parent, "Export " + fileNameOf(editor.workspace().character) + " as GLB", column({form}, 12),
                   [parent, &editor, form] {
                       editor.document.edit("Set Export Options",
                                            [&](Workspace& workspace) { workspace.exportSetup = form->setup(); });
                       askWhereToSave(parent, "Export GLB", "GLB (*.glb)", suggestedExport(editor),
                                      [&editor, choice = form->choice()](const std::filesystem::path& output) {
                                          editor.lastExports[editor.workspace().character] = output;
                                          const ExportWork work = [latest = editor.document.latestScene(), choice,
                                                                   output](const Progress& progress) {
                                              return exportChosen(latest(progress), choice, output, progress);
                                          };
                                          exportFile(editor, work, output);
                                      });
                   });
    buttons->button(QDialogButtonBox::Ok)->setText("Export…");
    buttons->window()->resize(620, buttons->window()->sizeHint().height());
}

} // namespace rigscope
