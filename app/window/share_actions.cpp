#include "app/window/share_actions.h"

#include "app/report/html_report.h"
#include "engine/core/files.h"
#include "engine/scene/scene_report.h"
#include "widgets/controls.h"
#include "widgets/document/option_actions.h"
#include "widgets/document/saving.h"
#include "widgets/images.h"
#include "widgets/offscreen_source.h"
#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/record_dialog.h"
#include "widgets/text.h"
#include "widgets/viewport/viewport.h"

#include <QClipboard>

namespace rigscope {
namespace {

void copyScreenshot(Editor& editor, const QImage& image) {
    QApplication::clipboard()->setImage(image);
    editor.notices.post(
        {Severity::info, QString("Copied a picture of %1 × %2 pixels.").arg(image.width()).arg(image.height())});
}

void askToSaveScreenshot(QWidget* window, Editor& editor, const QImage& image) {
    const std::filesystem::path& character = editor.workspace().character;
    askWhereToSave(
        window, "Save Screenshot", "Pictures (*.png)", withEnding(character, "_screenshot.png"),
        [&editor, image](const std::filesystem::path& file) { saveBytes(editor, file, toPng(image).toStdString()); });
}

void saveReport(Editor& editor, const std::filesystem::path& file) {
    editor.exporting.enqueue("Writing " + fileNameOf(file), [&editor, file] {
        return [&editor, file, latest = editor.document.latestScene(),
                makeRenderer = offscreenSource()](const Progress& progress) {
            const Scene scene = latest({progress.stop});
            SceneReport report = reportScene(scene, editor.profiles, progress);
            CheckedFile checked{.file = scene.workspace.character, .workspace = scene.workspace, .loaded = scene.files};
            checked.take(scene, std::move(report.findings), std::move(report.engines));
            return [&editor, file, page = formatHtmlReport(std::span(&checked, 1), makeRenderer)] {
                saveBytes(editor, file, page);
            };
        };
    });
}

} // namespace

QList<QAction*> shareActions(QWidget* window, Editor& editor, Viewport* viewport) {
    const auto withScreenshot = [&editor, viewport](const std::function<void(const QImage&)>& use) {
        const Result<QImage> image = viewport->screenshot(editor.view.options().transparentScreenshots);
        image ? use(*image) : editor.reportError(image.error());
    };
    QAction* copy = makeAction(
        window, {"&Copy Screenshot", "Put the viewport's picture on the clipboard", {}, {QKeySequence("Shift+F12")}},
        [&editor, withScreenshot] { withScreenshot([&](const QImage& image) { copyScreenshot(editor, image); }); });
    QAction* save =
        makeAction(window, {"&Save Screenshot…", "Save the viewport's picture as a PNG", {}, {Qt::Key_F12}},
                   [&editor, window, withScreenshot] {
                       withScreenshot([&](const QImage& image) { askToSaveScreenshot(window, editor, image); });
                   });
    QAction* record =
        makeAction(window,
                   {"&Record GIF, Video or Sheet…",
                    "Save what plays, or a turntable, as a GIF, an MP4, a PNG sequence or a contact sheet",
                    {},
                    {QKeySequence("Ctrl+R")}},
                   [&editor, window] { askToRecord(window, editor); });

    QAction* report = makeAction(
        window,
        {"Save Review Re&port…", "Write one HTML page with the marks, the notes and the problems, and their pictures"},
        [&editor, window] {
            const std::filesystem::path& character = editor.workspace().character;
            askWhereToSave(window, "Save Review Report", "Web pages (*.html)", withEnding(character, "_review.html"),
                           [&editor](const std::filesystem::path& file) { saveReport(editor, file); });
        });

    const auto enable = [=, &editor] {
        const bool hasCharacter = editor.character().skeleton().size() > 0;
        for (QAction* action : {copy, save}) action->setEnabled(hasCharacter && viewport);
        report->setEnabled(hasCharacter);
        record->setEnabled(hasCharacter && !editor.recording.isBusy());
    };
    enable();
    QObject::connect(&editor.document, &Document::rigChanged, window, enable);
    QObject::connect(&editor.recording, &BackgroundTask::busyChanged, window, enable);
    return {copy,
            save,
            optionToggle(window, editor.view, &ViewOptions::transparentScreenshots,
                         {"&Transparent Screenshots", "Leave out the background, the grid and the labels"}),
            makeSeparator(window),
            record,
            report};
}

} // namespace rigscope
