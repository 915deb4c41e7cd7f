#include "widgets/panels/check_dialogs.h"

#include "engine/core/bone_list.h"
#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/inspect/engines/naming.h"
#include "engine/scene/engine_verdicts.h"
#include "widgets/controls.h"
#include "widgets/document/my_engines.h"
#include "widgets/panels/dialogs.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>

#include <fmt/ranges.h>

namespace rigscope {
namespace {

QString asLines(const std::vector<std::string>& names) {
    return qs(fmt::format("{}", fmt::join(names, "\n")));
}

} // namespace

void editRequiredBones(QWidget* parent, Editor& editor) {
    auto* text = new QPlainTextEdit;
    text->setObjectName("requiredBones");
    text->setPlainText(asLines(editor.workspace().requiredBones));
    QLabel* status = hint();
    const auto names = [text] { return parseBoneList(text->toPlainText().toStdString()); };
    std::vector<engines::Naming> namings;
    for (const EngineProfile& engine : enginesOf(editor.workspace(), editor.profiles))
        namings.emplace_back(engine, *editor.character().model);
    const auto judge = [&editor, status, names, namings] {
        std::vector<std::string> missing = names();
        std::erase_if(missing, [&](const std::string& name) {
            if (namings.empty()) return editor.character().skeleton().find(name).has_value();
            return std::ranges::all_of(namings,
                                       [&](const engines::Naming& naming) { return naming.find(name).has_value(); });
        });
        status->setText(missing.empty() ? "None is missing." : shown("Missing: " + quotedList(missing)));
    };
    judge();
    QObject::connect(text, &QPlainTextEdit::textChanged, status, judge);

    QDialogButtonBox* buttons = openDialog(
        parent, "Required Bones",
        column({hint("The bones that your game looks up, one name to a line."), text, status}, 12), [&editor, names] {
            editor.document.edit("Set Required Bones",
                                 [&](Workspace& workspace) { workspace.requiredBones = names(); });
        });
    QObject::connect(
        buttons->addButton("Load…", QDialogButtonBox::ResetRole), &QPushButton::clicked, text, [text, status] {
            askForFiles(text, "Load Bone Names", "Text files (*.txt);;All files (*)", false,
                        [text, status](const Paths& files) {
                            const Result<std::string> bytes = readFile(files.front(), limits::boneListBytes);
                            bytes ? text->appendPlainText(asLines(parseBoneList(*bytes)))
                                  : status->setText(shown(bytes.error().message()));
                        });
        });
}

void editEngines(QWidget* parent, Editor& editor) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(24);
    std::vector<std::pair<QCheckBox*, std::string>> boxes;
    for (const EngineProfile& engine : editor.profiles.all()) {
        auto* box = new QCheckBox(plainCaption(shown(engine.title)));
        box->setObjectName(qs(engine.name));
        box->setToolTip(plainTip(shown(engine.notes)));
        box->setChecked(std::ranges::count(editor.workspace().engines, engine.name) > 0);
        const auto line = static_cast<int>(boxes.size());
        grid->addWidget(box, line, 0);
        grid->addWidget(label(shown(engine.version)), line, 1);
        grid->addWidget(label(qs(describe(engine.basis))), line, 2);
        boxes.emplace_back(box, engine.name);
    }
    openDialog(parent, "Engines",
               column({hint("Every clip is played as these would play it. They are remembered for the characters that "
                            "you open later."),
                       grid},
                      12),
               [&editor, boxes] {
                   std::vector<std::string> names = editor.workspace().engines;
                   for (const auto& [box, name] : boxes) {
                       std::erase(names, name);
                       if (box->isChecked()) names.push_back(name);
                   }
                   chooseEngines(editor, names);
               });
}

void editThresholds(QWidget* parent, Document& document) {
    const auto edited = std::make_shared<Thresholds>(document.workspace().thresholds);
    auto* form = new QFormLayout;
    std::vector<QDoubleSpinBox*> numbers;
    for (const ThresholdField& field : thresholdFields()) {
        const float usual = Thresholds().*field.value;
        numbers.push_back(
            numberField(std::string(field.name).c_str(), QString("%1 by default").arg(usual), {0, 1000, usual / 10, 4},
                        [edited, field](double value) { (*edited).*field.value = static_cast<float>(value); }));
        showValue(numbers.back(), (*edited).*field.value);
        form->addRow(qs(field.name), row({numbers.back(), hint(qs(field.unit)), Stretch()}));
    }
    QDialogButtonBox* buttons = openDialog(parent, "Thresholds", column({form}, 12), [&document, edited] {
        document.edit("Set Thresholds", [&](Workspace& workspace) { workspace.thresholds = *edited; });
    });
    QObject::connect(buttons->addButton(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, buttons, [numbers] {
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i]->setValue(Thresholds().*thresholdFields()[i].value);
    });
}

void editBudget(QWidget* parent, Document& document) {
    const auto edited = std::make_shared<Budget>(document.workspace().budget);
    const Budget cost = costOf(*document.character().model);
    auto* form = new QFormLayout;
    for (const BudgetField& field : budgetFields()) {
        QDoubleSpinBox* number =
            numberField(std::string(field.name).c_str(), "The most that is allowed", {0, 1e9, 1, 0},
                        [edited, field](double value) { (*edited).*field.value = static_cast<int>(value); });
        number->setSpecialValueText("no limit");
        number->setMinimumWidth(90);
        showValue(number, (*edited).*field.value);
        form->addRow(
            qs(field.title),
            row({number, hint(QString("now %1 %2").arg(grouped(cost.*field.value), qs(field.unit))), Stretch()}));
    }
    openDialog(parent, "Budget",
               column({hint("More than this is an error, here and in rigscope check. 0 is no limit."), form}, 12),
               [&document, edited] {
                   document.edit("Set Budget", [&](Workspace& workspace) { workspace.budget = *edited; });
               });
}

} // namespace rigscope
