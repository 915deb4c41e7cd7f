#include "widgets/document/saving.h"

#include "engine/core/files.h"
#include "engine/core/text.h"
#include "engine/workspace/workspace_file.h"
#include "widgets/text.h"

namespace fs = std::filesystem;

namespace rigscope {

void saveBytes(Editor& editor, const fs::path& file, std::string_view bytes) {
    const Result<> written =
        checkNotAnInput(editor.document.scene(), file).and_then([&] { return writeFileAtomically(file, bytes); });
    if (written)
        editor.notices.post({Severity::info, QString("Saved %1.").arg(fileNameOf(file))});
    else
        editor.reportError(written.error());
}

bool saveWorkspace(Editor& editor, const fs::path& file) {
    const Result<> written = writeWorkspace(editor.workspaceToSave(), file);
    if (written)
        editor.document.markSaved(absolutePath(file));
    else
        editor.reportError(written.error());
    return written.has_value();
}

void exportFile(Editor& editor, const ExportWork& work, const fs::path& output,
                const std::vector<Notice::Choice>& choices) {
    if (const Result<> apart = checkNotAnInput(editor.document.scene(), output); !apart) {
        editor.reportError(apart.error());
        return;
    }
    const BackgroundTask::Job job = [&editor, work, output, choices](const Progress& progress) {
        return [&editor, output, choices, report = work(progress)] {
            if (!report) {
                editor.reportError(report.error());
                return;
            }
            QString text = shown(fmt::format("Exported {} with {}.",
                                             report->files.size() == 1 ? report->files[0].filename().string()
                                                                       : counted(report->files.size(), "file"),
                                             counted(report->clipCount, "clip")));
            for (const Finding& warning : report->warnings) text += '\n' + shown(warning.message);
            editor.notices.post({report->warnings.empty() ? Severity::info : Severity::warning, text, choices,
                                 editor.exporting.isBusy()});
        };
    };
    editor.exporting.enqueue("Exporting " + fileNameOf(output), job);
}

} // namespace rigscope
