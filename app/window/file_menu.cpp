#include "app/window/file_menu.h"

#include "app/window/folder_browser.h"
#include "engine/core/files.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/controls.h"
#include "widgets/document/option_actions.h"
#include "widgets/document/saving.h"
#include "widgets/panels/export_dialog.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/text.h"

#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

namespace rigscope {
namespace {

constexpr const char* recentKey = "files/recent";

} // namespace

FileMenu::FileMenu(Editor& editor, QWidget* window, const QList<QAction*>& clipFileActions)
    : QMenu("&File", window), editor_(editor), recent_(makeMenu(this, "Open &Recent")) {
    setToolTipsVisible(true);
    const auto openChosen = [this](const Paths& paths) { open(paths); };
    QAction* relink = makeAction(this, {"Re&link…", "Find a file of the workspace that has moved"},
                                 [this, window] { askToRelink(window, editor_); });
    const QList needDocument = {
        makeAction(this, {"R&eload Files", "Read the files that have changed on disk again", {}, {Qt::Key_F5}},
                   [this] { editor_.reload.reloadNow(); }),
        optionToggle(this, editor.view, &ViewOptions::liveReload,
                     {"Reload When Files Change", "Read a file again as soon as it is exported anew"}),
        makeSeparator(this),
        makeAction(this,
                   {"&Save Workspace",
                    "Save the files, mappings, attachments and checks that are set up",
                    {},
                    {QKeySequence::Save}},
                   [this] { save(false); }),
        makeAction(this,
                   {"Save Workspace As…", "Save the workspace under another name", {}, {QKeySequence("Ctrl+Shift+S")}},
                   [this] { save(true); }),
        makeAction(this,
                   {"E&xport GLB…", "Write the character and its clips as one file", {}, {QKeySequence("Ctrl+E")}},
                   [this, window] { askToExport(window, editor_); }),
        makeSeparator(this),
        makeAction(this, {"&Close", "Close what is open", {}, {QKeySequence("Ctrl+W")}},
                   [this] { confirmDiscard([this] { editor_.document.reset(Scene()); }); })};
    addActions(
        {makeAction(this,
                    {"&Open…", "Open a character, with its clip files, or a workspace", "open", {QKeySequence::Open}},
                    [window, openChosen] { askForFiles(window, "Open", modelFilter(true), true, openChosen); }),
         makeAction(this,
                    {"Open &Folder…", "Open every model in a folder: one as the character, the others for their clips"},
                    [window, openChosen] { askForFolder(window, "Open Folder", openChosen); }),
         recent_->menuAction(), makeSeparator(this)});
    const auto* browser = new FolderBrowser(
        editor, [this](const std::function<void()>& replace) { confirmDiscard(replace); }, this);
    addActions(browser->actions() + QList{makeSeparator(this)} + clipFileActions + QList{relink} + needDocument);
    addAction(
        makeAction(this, {"&Quit", "Close Rigscope", {}, {QKeySequence("Ctrl+Q")}}, [window] { window->close(); }));

    const auto enable = [this, relink, needDocument] {
        relink->setEnabled(!editor_.document.scene().loadErrors().empty());
        for (QAction* action : needDocument) action->setEnabled(!editor_.document.isEmpty());
    };
    enable();
    connect(&editor.document, &Document::changed, this, enable);
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listRecent);
}

void FileMenu::open(const Paths& paths, bool mayAddAsClips, std::function<void()> then) {
    openFiles(editor_, paths,
              {[this](const std::function<void()>& replace) { confirmDiscard(replace); }, mayAddAsClips,
               [paths, then = std::move(then)] { then ? then() : remember(paths); }});
}

void FileMenu::confirmDiscard(const std::function<void()>& proceed) {
    if (!editor_.document.isModified() || editor_.document.isEmpty()) {
        proceed();
        return;
    }
    const std::filesystem::path& file = editor_.document.file();
    auto* question = new QMessageBox(QMessageBox::NoIcon, "Unsaved Edits", {},
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parentWidget());
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(
        file.empty()
            ? QString("Save what you have set up for %1 as a workspace?").arg(fileNameOf(editor_.workspace().character))
            : QString("Save your edits to %1?").arg(fileNameOf(file)));
    question->button(QMessageBox::Discard)->setText("Don't Save");
    connect(
        question, &QDialog::finished, this,
        [this, proceed](int answer) {
            if (answer == QMessageBox::Save) save(false, proceed);
            if (answer == QMessageBox::Discard) proceed();
        },
        Qt::QueuedConnection);
    question->open();
}

void FileMenu::save(bool askForName, const std::function<void()>& then) {
    // A name or number that is still being typed counts.
    if (QWidget* typing = parentWidget()->focusWidget();
        qobject_cast<QLineEdit*>(typing) || qobject_cast<QAbstractSpinBox*>(typing))
        typing->clearFocus();
    const auto saveTo = [this, then](std::filesystem::path file) {
        if (!isWorkspaceFile(file)) {
            // The dialog has asked about another name than this.
            file += workspaceExtension;
            if (std::error_code ignored; exists(file, ignored)) {
                editor_.reportError({"it exists already. To replace it, choose it by its full name", file});
                return;
            }
        }
        if (!saveWorkspace(editor_, file)) return;
        remember({file});
        if (then) then();
    };
    const std::filesystem::path& known = editor_.document.file();
    if (!askForName && editor_.document.hasChangedOnDisk())
        askAboutChangedFile([saveTo, known] { saveTo(known); }, [this, then] { save(true, then); });
    else if (!askForName && !known.empty())
        saveTo(known);
    else
        askWhereToSave(parentWidget(), "Save Workspace", "Workspaces (*" + qs(workspaceExtension) + ")",
                       known.empty()
                           ? std::filesystem::path(editor_.workspace().character).replace_extension(workspaceExtension)
                           : known,
                       saveTo);
}

void FileMenu::askAboutChangedFile(const std::function<void()>& overwrite, const std::function<void()>& saveAs) {
    const std::filesystem::path file = editor_.document.file();
    auto* question = new QMessageBox(QMessageBox::NoIcon, "Workspace Changed", {}, QMessageBox::Cancel, parentWidget());
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(QString("%1 was changed by another program since you opened or saved it.\n\n"
                              "Reload drops your edits. Overwrite drops the other changes. Save As keeps both.")
                          .arg(fileNameOf(file)));
    const auto offer = [&](const QString& text, QMessageBox::ButtonRole role, const std::function<void()>& action) {
        QPushButton* button = question->addButton(text, role);
        connect(button, &QPushButton::clicked, this, [this, action] { QTimer::singleShot(0, this, action); });
        return button;
    };
    offer("Reload", QMessageBox::DestructiveRole,
          [this, file] { openFiles(editor_, {file}, {[](const std::function<void()>& replace) { replace(); }}); });
    offer("Overwrite", QMessageBox::DestructiveRole, overwrite);
    question->setDefaultButton(offer("Save As…", QMessageBox::AcceptRole, saveAs));
    question->open();
}

/// Files that were opened together are one entry.
void FileMenu::remember(const Paths& paths) {
    constexpr int most = 10;
    QStringList entry;
    for (const std::filesystem::path& path : paths) entry << fromPath(absolutePath(path));
    QSettings settings;
    QStringList entries = settings.value(recentKey).toStringList();
    entries.removeAll(entry.join('\n'));
    entries.prepend(entry.join('\n'));
    settings.setValue(recentKey, entries.mid(0, most));
}

void FileMenu::listRecent() {
    for (QAction* old : recent_->actions()) old->deleteLater();
    recent_->clear();
    for (const QString& entry : QSettings().value(recentKey).toStringList()) {
        Paths paths;
        for (const QString& file : entry.split('\n')) paths.push_back(toPath(file));
        const QString name = fileNameOf(paths[0].has_filename() ? paths[0] : paths[0].parent_path());
        recent_->addAction(makeAction(
            this,
            {plainCaption(paths.size() == 1 ? name : QString("%1 and %2 more").arg(name, grouped(paths.size() - 1))),
             entry},
            [this, paths] { open(paths); }));
    }
    recent_->setEnabled(!recent_->isEmpty());
}

} // namespace rigscope
