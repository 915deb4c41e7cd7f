#include "widgets/modes/retarget/quality_panel.h"

#include "engine/core/parallel.h"
#include "widgets/models/table_model.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>

namespace rigscope {

struct QualityRow {
    ClipRef id;
    std::string name;
    RetargetQuality quality = {};
    bool armsAreMoved = false; ///< On purpose, to clear the body.
};

class QualityModel : public TableModel<QualityRow> {
public:
    explicit QualityModel(QObject* parent) : TableModel({"Clip", "Arms", "Legs", "Slide", "Floor", "Body"}, parent) {}

    using TableModel::setRows;

protected:
    [[nodiscard]] QVariant cell(const QualityRow& row, int column, int role) const override {
        struct Measure {
            float RetargetQuality::*value;
            float noticeable;
            const char* meaning;
        };
        static constexpr std::array measures = {
            Measure{&RetargetQuality::armDegrees, 8, "The worst arm segment's mean angle from the source's"},
            Measure{&RetargetQuality::legDegrees, 12, "The worst leg segment's mean angle from the source's"},
            Measure{&RetargetQuality::slide, 0.02F,
                    "How much more than the source's a planted foot slides, as a share of the leg"},
            Measure{&RetargetQuality::ground, 0.025F,
                    "How far planted feet are from the floor, as a share of the height"},
            Measure{&RetargetQuality::armsInBody, 0.02F,
                    "How deep an arm gets into the body, as a share of the height"}};
        if (column == 0) return role == Qt::DisplayRole ? shown(row.name) : QVariant();
        const Measure& measure = measures[column - 1];
        const float value = row.quality.*measure.value;
        switch (role) {
        case Qt::DisplayRole: return column <= 2 ? fixed(value, 0) + "°" : fixed(100 * value, 1) + "%";
        case Qt::ForegroundRole:
            return std::abs(value) > measure.noticeable && (column != 1 || !row.armsAreMoved) ? theme::tones().warning
                                                                                              : theme::tones().dimText;
        case Qt::ToolTipRole: return measure.meaning;
        default: return {};
        }
    }
};

QualityPanel::QualityPanel(Editor& editor)
    : editor_(editor), fields_(editor.document, this), model_(new QualityModel(this)),
      list_(new ItemList("quality", model_)), measuring_(editor.notices) {
    list_->setColumnDigits({4, 4, 4, 4, 4});
    list_->header()->setMinimumSectionSize(30);
    setLayout(column(
        {column({row({addOption({"Plant Feet", "Hold each foot with IK while the source's stands still"},
                                &RetargetOptions::plantFeet),
                      addOption({"Rotations Only", "Carry over no root motion, and use no IK"},
                                &RetargetOptions::rotationsOnly)}),
                 row({addOption({"Hands Together", "Where the source's hands meet, make the character's meet too"},
                                &RetargetOptions::handsTogether),
                      addOption({"Arms Clear", "Keep the arms out of the body, as measured on its mesh"},
                                &RetargetOptions::armsClear)})},
                8),
         list_}));
    connect(list_, &QAbstractItemView::clicked, this, [this](const QModelIndex& cell) {
        editor_.playback.selectClip(editor_.character().find(model_->rows()[cell.row()].id).value_or(-1));
    });
    connect(&editor.document, &Document::clipsEdited, this, &QualityPanel::measure);
    connect(&editor.comparison, &Comparison::changed, this, [this] {
        fields_.refresh();
        measure();
    });
}

QWidget* QualityPanel::addOption(const ActionSpec& spec, bool RetargetOptions::*option) {
    QCheckBox* box = fields_.check(spec.text, spec.tip, [this, option](Workspace& w) {
        ClipFile* clipFile = shownClipFile(w, editor_);
        return clipFile ? &(clipFile->retargeting.options.*option) : nullptr;
    });
    addAction(actionOf(box));
    return box;
}

void QualityPanel::showEvent(QShowEvent* /*event*/) {
    measure();
}

void QualityPanel::measure() {
    if (!isVisible()) return;
    const ClipSource* source = editor_.comparison.other();
    if (!source || !source->retargeter || source->retargeter->method() != RetargetMethod::humanoid) {
        measuring_.cancel();
        model_->setRows({});
        list_->setEmptyText("Clips are measured when they are retargeted between humanoids.");
        return;
    }
    list_->setEmptyText("Measuring…");
    const bool armsAreMoved = std::ranges::any_of(editor_.workspace().clipFiles, [&](const ClipFile& clipFile) {
        return clipFile.file == source->file && clipFile.retargeting.options.armsClear;
    });
    measuring_.start("Measuring", [this, armsAreMoved, character = editor_.document.scene().character,
                                   first = source->firstClip, count = source->clipCount](const Progress& progress) {
        std::vector<QualityRow> rows(count);
        parallelFor(rows.size(), [&](std::size_t row) {
            const int clip = first + static_cast<int>(row);
            if (!progress.stop.stop_requested())
                rows[row] = {character->refOf(clip), character->clips[clip].label(), character->retargetQuality(clip),
                             armsAreMoved};
        });
        return [this, rows] { model_->setRows(rows); };
    });
}

} // namespace rigscope
