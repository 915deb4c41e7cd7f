#include "widgets/modes/preview/edit_form.h"

#include "engine/core/text.h"
#include "engine/edit/edit_info.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/assign.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QFormLayout>

namespace rigscope {
namespace {

/// Calls `use` with what there is to know of the edit, whose settings it may change. Not if there is no such edit.
void withInfo(Workspace& workspace, const std::optional<EditPlace>& place,
              const std::function<void(const EditInfo&)>& use) {
    if (!place || !place->existsIn(workspace)) return;
    const auto visit = [&](auto& recipe) { use(infoOf(recipe[place->step])); };
    place->clip ? changeRecipe(workspace, *place->clip, visit) : changeRecipe(workspace, visit);
}

template <typename Value>
Value* settingOf(const EditInfo& info, std::string_view key) {
    const auto setting = std::ranges::find(info.settings, key, &EditSetting::key);
    Value* const* value = setting == info.settings.end() ? nullptr : std::get_if<Value*>(&setting->value);
    return value ? *value : nullptr;
}

template <typename Value>
Value currentValue(const Editor& editor, std::string_view key) {
    Workspace copy = editor.document.latestWorkspace();
    Value current{};
    withInfo(copy, editor.edits.chosen(), [&](const EditInfo& info) {
        if (const Value* value = settingOf<Value>(info, key)) current = *value;
    });
    return current;
}

QString listedNames(const std::set<std::string>& names) {
    return names.empty() ? "none" : shown(quotedList(std::vector(names.begin(), names.end()), 6));
}

QString listedNames(const EditSetting::Names& names) {
    constexpr std::size_t most = 6;
    QStringList lines;
    for (const auto& [old, name] : names)
        if (std::cmp_less(lines.size(), most)) lines << shown(old) + " → " + shown(name);
    if (names.size() > most) lines << QString("and %1 more").arg(names.size() - most);
    return lines.join('\n');
}

} // namespace

std::optional<std::string> whyNotApplied(const Editor& editor, const EditPlace& place) {
    const Character& character = editor.character();
    const Workspace& workspace = editor.workspace();
    if (!place.existsIn(workspace)) return {};
    if (!place.clip) {
        const auto found = character.skippedModelEdits.find(place.step);
        return found == character.skippedModelEdits.end() ? std::nullopt : std::optional(found->second.front().cause);
    }
    const std::optional<int> clip = character.find(*place.clip);
    if (!clip) return "its clip is gone";
    const ClipEntry& entry = character.entries[*clip];
    for (const auto& [step, error] : entry.derived->skipped)
        if (entry.recipe[step].index() == recipeOf(workspace, *place.clip)[place.step].index()) return error.cause;
    return {};
}

template <typename Value>
void EditForm::set(std::string_view key, const Value& value) {
    editor_.document.edit("Adjust Edit", [&](Workspace& workspace) {
        withInfo(workspace, editor_.edits.chosen(), [&](const EditInfo& info) {
            if (auto* setting = settingOf<Value>(info, key)) *setting = value;
        });
    });
}

EditForm::EditForm(Editor& editor)
    : editor_(editor), plot_(new ReductionPlot([this](float tolerance) { set("tolerance", tolerance); })) {
    effect_->setObjectName("editEffect");
    effect_->setWordWrap(true);
    setLayout(column({purpose_, fields_, effect_, plot_}));
    connect(&editor.edits, &EditStudy::changed, this, &EditForm::refresh);
    connect(&editor.document, &Document::changed, this, &EditForm::refresh);
    refresh();
}

void EditForm::refresh() {
    std::string kind;
    Workspace copy = editor_.document.latestWorkspace();
    withInfo(copy, editor_.edits.chosen(), [&](const EditInfo& info) { kind = info.kind; });
    if (assignChanges(kind_, kind)) rebuild();
    for (const auto& follow : followers_) follow();
    purpose_->setVisible(!kind_.empty());
    showEffect();
}

void EditForm::rebuild() {
    followers_.clear();
    auto* rows = new QFormLayout;
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setVerticalSpacing(5);
    const auto addField = [&]<typename Value>(const EditSetting& setting, Value* /*type*/) {
        const std::string_view key = setting.key;
        const std::string name = fmt::format("edit {}", key);
        const auto current = [this, key] { return currentValue<Value>(editor_, key); };
        QWidget* made = nullptr;
        if constexpr (std::is_same_v<Value, bool>) {
            auto* box = new QCheckBox(qs(setting.label));
            box->setFocusPolicy(Qt::TabFocus);
            connect(box, &QCheckBox::clicked, this, [this, key](bool on) { set(key, on); });
            followers_.emplace_back([box, current] { box->setChecked(current()); });
            rows->addRow(made = box);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            const int decimals = std::is_integral_v<Value> ? 0 : setting.decimals;
            QDoubleSpinBox* field =
                numberField(name.c_str(), {},
                            {std::max(setting.least, setting.least > 0 ? std::pow(10, -decimals) : 0), setting.most,
                             decimals == 0 ? 1 : std::pow(10, 1 - decimals), decimals, qs(setting.unit)},
                            [this, key](double value) { set(key, static_cast<Value>(value)); });
            followers_.emplace_back([field, current] { showValue(field, current()); });
            rows->addRow(qs(setting.label), made = field);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            auto* field = new QLineEdit;
            connect(field, &QLineEdit::editingFinished, this,
                    [this, key, field] { set(key, field->text().toStdString()); });
            connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus);
            followers_.emplace_back([field, current] {
                if (!field->hasFocus()) field->setText(qs(current()));
            });
            rows->addRow(qs(setting.label), made = field);
        } else if constexpr (std::is_same_v<Value, Wrap>) {
            QComboBox* box = comboBox(name.c_str(), {}, {"Once", "Loop", "Ping-pong"});
            connect(box, &QComboBox::activated, this, [this, key](int index) { set(key, static_cast<Wrap>(index)); });
            followers_.emplace_back([box, current] { box->setCurrentIndex(static_cast<int>(current())); });
            rows->addRow(qs(setting.label), made = box);
        } else {
            QLabel* text = hint();
            followers_.emplace_back([text, current] { text->setText(listedNames(current())); });
            rows->addRow(qs(setting.label), made = text);
        }
        made->setObjectName(qs(name));
        made->setToolTip(plainTip(purpose_->text()));
    };
    Workspace copy = editor_.document.latestWorkspace();
    withInfo(copy, editor_.edits.chosen(), [&](const EditInfo& info) {
        purpose_->setText(qs(info.purpose));
        for (const EditSetting& setting : info.settings)
            std::visit([&](auto* value) { addField(setting, value); }, setting.value);
    });
    if (kind_ == "scale") addHeightField(rows);

    // A field that is being left must not edit the next edit.
    for (QWidget* child : fields_->findChildren<QWidget*>()) child->blockSignals(true);
    QWidget* old = std::exchange(fields_, widgetOf(rows));
    delete layout()->replaceWidget(old, fields_);
    old->hide();
    old->deleteLater();
}

void EditForm::addHeightField(QFormLayout* rows) {
    const auto height = [this] { return editor_.character().restBounds.size().y; };
    QDoubleSpinBox* field = numberField(
        "edit height", "How tall the character should be", {0.001, 1e6, 0.05, 3, " m"}, [this, height](double wanted) {
            if (const Rescale* shownEdit = findEdit<Rescale>(editor_.character().modelRecipe);
                shownEdit && height() > 0)
                set("factor", std::clamp(static_cast<float>(wanted) / height() * shownEdit->factor, 1e-6F, 1e6F));
        });
    followers_.emplace_back([field, height] { showValue(field, height()); });
    rows->addRow("Height", field);
}

void EditForm::showEffect() {
    const std::optional<EditPlace>& place = editor_.edits.chosen();
    const EditStudy::Effect* effect = place ? editor_.edits.effect() : nullptr;
    const Clip* now = editor_.playback.clip();
    plot_->setVisible(effect && now && !effect->reductions.empty());
    std::string text;
    if (const std::optional<std::string> why = place ? whyNotApplied(editor_, *place) : std::nullopt) {
        text = "It is kept, but not applied: " + *why + ".";
    } else if (effect && place) {
        text = "It " + describeDistance(effect->distance) + ".";
        const Character& before = *effect->before.character;
        if (const Clip* old = before.clips.at(before.find(place->clip.value_or(ClipRef())).value_or(-1));
            old && now && std::abs(old->duration() - now->duration()) > 1e-3)
            text = fmt::format("The clip goes from {:.2f} s to {:.2f} s.", old->duration(), now->duration());
        if (now) plot_->showPoints(effect->reductions, {0, effect->distance, keyBytesOf(*now)});
    }
    effect_->setText(shown(text));
}

} // namespace rigscope
