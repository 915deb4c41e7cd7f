#include "widgets/modes/preview/rename_dialog.h"

#include "engine/core/text.h"
#include "engine/rig/conventions.h"
#include "engine/workspace/workspace_edits.h"
#include "widgets/panels/bound_fields.h"
#include "widgets/panels/dialogs.h"
#include "widgets/text.h"

#include <QRegularExpression>

namespace rigscope {
namespace {

using BoneNames = std::map<std::string, std::string>;

Result<BoneNames> namesByPattern(const Character& character, const QString& find, const QString& replacement) {
    const QRegularExpression pattern(find);
    if (!pattern.isValid()) return fail("the pattern is incomplete: {}", pattern.errorString().toStdString());
    BoneNames names;
    for (int node = 0; !find.isEmpty() && node < character.skeleton().size(); ++node) {
        const std::string& old = character.skeleton().node(node).name;
        if (std::string name = qs(old).replace(pattern, replacement).toStdString();
            character.isBone[node] && !old.empty() && name != old)
            names[old] = std::move(name);
    }
    return names;
}

/// `convention` counts from 1; 0 is the pattern.
Result<BoneNames> wantedNames(const Character& character, int convention, const QString& find,
                              const QString& replacement) {
    Result<BoneNames> names = convention == 0 ? namesByPattern(character, find, replacement)
                                              : character.humanoid.map([&](const Humanoid& roles) {
                                                    return renamesFor(static_cast<BoneConvention>(convention - 1),
                                                                      character.skeleton(), roles);
                                                });
    if (!names) return names;
    const std::vector<Error> skipped = applyRecipe({RenameBones{*names}}, character.model).skipped;
    return skipped.empty() ? names : tl::unexpected(skipped.front());
}

} // namespace

void askToRenameBones(QWidget* parent, Editor& editor) {
    QComboBox* convention = comboBox("boneConvention", "A convention names the bones that have a humanoid role",
                                     {"A pattern", "Mixamo", "Unreal", "Godot", "VRM"});
    const auto field = [](const char* name, const char* example, const char* tip) {
        auto* edit = new QLineEdit;
        edit->setObjectName(name);
        edit->setPlaceholderText(example);
        edit->setToolTip(tip);
        return edit;
    };
    QLineEdit* find = field("findInNames", "such as ^mixamorig: or (.*)\\.L$", "A regular expression");
    QLineEdit* replacement =
        field("replaceInNames", "nothing, or such as Left\\1", "\\1 stands for what the first brackets matched");
    auto* preview = new QListWidget;
    preview->setObjectName("newNames");
    preview->setSelectionMode(QAbstractItemView::NoSelection);
    QLabel* status = hint();
    const auto names = [=, &editor] {
        return wantedNames(editor.character(), convention->currentIndex(), find->text(), replacement->text());
    };

    const QDialogButtonBox* buttons = openDialog(
        parent, "Rename Bones",
        column({form({{"Rename by", convention}, {"Find", find}, {"Replace with", replacement}}), preview, status}, 12),
        [&editor, names] {
            editor.document.edit("Rename Bones",
                                 [&](Workspace& workspace) { renameBones(workspace, names().value_or(BoneNames())); });
        });
    const auto follow = [=] {
        const Result<BoneNames> wanted = names();
        for (QLineEdit* edit : {find, replacement}) edit->setEnabled(convention->currentIndex() == 0);
        preview->clear();
        for (const auto& [old, name] : wanted.value_or(BoneNames()))
            preview->addItem(shown(old) + "  →  " + shown(name));
        status->setText(shown(wanted ? counted(wanted->size(), "bone") + " will be renamed. No motion changes."
                                     : "Nothing is renamed: " + wanted.error().cause + "."));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(wanted && !wanted->empty());
    };
    follow();
    QObject::connect(convention, &QComboBox::currentIndexChanged, preview, follow);
    for (const QLineEdit* edit : {find, replacement}) QObject::connect(edit, &QLineEdit::textChanged, preview, follow);
    buttons->window()->resize(440, 460);
    find->setFocus();
}

} // namespace rigscope
