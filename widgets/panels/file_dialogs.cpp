#include "widgets/panels/file_dialogs.h"

#include "engine/io/file_kind.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/text.h"

#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

namespace rigscope {
namespace {

constexpr const char* lastFolderKey = "files/lastFolder";

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QString& filter,
                        std::function<void(const Paths&)> onChosen) {
    auto* dialog = new QFileDialog(parent->window(), title, QSettings().value(lastFolderKey).toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails, filter.size() > 80);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, onChosen = std::move(onChosen)] {
        Paths paths;
        for (const QString& file : dialog->selectedFiles()) paths.push_back(toPath(file));
        if (paths.empty()) return;
        QSettings().setValue(lastFolderKey, fromPath(paths.front().parent_path()));
        onChosen(paths);
    });
    return dialog;
}

} // namespace

QString modelFilter(bool withWorkspaces) {
    QStringList patterns;
    for (const std::string& extension : modelExtensions())
        patterns << "*" + qs(extension) << "*" + qs(extension).toUpper();
    if (withWorkspaces) patterns << "*" + qs(workspaceExtension);
    return QString("%1 (%2);;All files (*)")
        .arg(withWorkspaces ? "Models and workspaces" : "Models", patterns.join(' '));
}

void askForFiles(QWidget* parent, const QString& title, const QString& filter, bool several,
                 std::function<void(const Paths&)> onChosen, const std::filesystem::path& beside) {
    QFileDialog* dialog = makeDialog(parent, title, filter, std::move(onChosen));
    if (!beside.empty()) dialog->setDirectory(fromPath(beside.parent_path()));
    dialog->setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, std::function<void(const Paths&)> onChosen) {
    QFileDialog* dialog = makeDialog(parent, title, {}, std::move(onChosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& filter,
                    const std::filesystem::path& suggested,
                    std::function<void(const std::filesystem::path&)> onChosen) {
    QFileDialog* dialog = makeDialog(parent, title, filter,
                                     [onChosen = std::move(onChosen)](const Paths& paths) { onChosen(paths.front()); });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(fromPath(suggested.extension()));
    if (const QFileInfo folder(fromPath(suggested.parent_path())); folder.isWritable())
        dialog->setDirectory(folder.filePath());
    dialog->selectFile(fromPath(suggested.filename()));
    dialog->open();
}

void askToRelink(QWidget* parent, Editor& editor) {
    const std::vector<Error> errors = editor.document.scene().loadErrors();
    if (errors.empty()) return;
    const std::filesystem::path missing = errors.front().file;
    askForFiles(parent, "Find " + fileNameOf(missing), modelFilter(), false,
                [&editor, missing](const Paths& found) { relinkFile(editor, missing, found.front()); });
}

Paths pathsIn(const QMimeData& data) {
    Paths paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) paths.push_back(toPath(url.toLocalFile()));
    return paths;
}

} // namespace rigscope
