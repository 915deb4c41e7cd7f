#include "widgets/panels/export_dialog.h"

#include "widgets/controls.h"
#include "widgets/document/saving.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>

namespace rigscope {

void askToExport(QWidget* parent, Editor& editor) {
    const Scene scene = editor.document.scene();
    const Character& character = *scene.character;
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Export GLB");

    auto* clips = new QListWidget;
    clips->setObjectName("exportedClips");
    for (int clip = 0; clip < character.clips.size(); ++clip) clips->addItem(shown(character.clipTitle(clip)));
    const auto tickAll = [clips](Qt::CheckState state) {
        for (int clip = 0; clip < clips->count(); ++clip) clips->item(clip)->setCheckState(state);
    };
    tickAll(Qt::Checked);
    QComboBox* order =
        comboBox("exportedOrder", "For an engine that binds by index, choose the file whose clips it will play");
    for (const ClipSource& source : character.sources)
        order->addItem(order->count() == 0 ? "As it is" : "Like " + fileNameOf(source.file));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Export…", QDialogButtonBox::AcceptRole)->setDefault(true);
    dialog->setLayout(column(
        {hint(QString("One GLB of %1, with the ticked clips bound to it by name.")
                  .arg(fileNameOf(scene.workspace.character))),
         clips,
         row({pushButton(makeAction(dialog, {"All", "Tick every clip"}, [tickAll] { tickAll(Qt::Checked); })),
              pushButton(makeAction(dialog, {"None", "Untick every clip"}, [tickAll] { tickAll(Qt::Unchecked); })),
              Stretch()}),
         row({label("Joint order"), order}), buttons},
        12));
    dialog->resize(400, 460);

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [parent, &editor, scene, clips, order] {
        std::vector<int> ticked;
        for (int clip = 0; clip < clips->count(); ++clip)
            if (clips->item(clip)->checkState() == Qt::Checked) ticked.push_back(clip);
        const ExportOptions options{
            ticked, order->currentIndex() > 0 ? scene.character->sources[order->currentIndex()].model : nullptr};
        const std::filesystem::path& file = scene.workspace.character;
        askWhereToSave(parent, "Export GLB", "GLB (*.glb)", file.parent_path() / (file.stem().string() + "_export.glb"),
                       [&editor, scene, options](const std::filesystem::path& output) {
                           exportFile(editor, scene, options, output);
                       });
    });
    dialog->open();
}

} // namespace rigscope
