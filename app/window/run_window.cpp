#include "app/window/run_window.h"

#include "app/output.h"
#include "app/window/main_window.h"
#include "engine/core/files.h"
#include "widgets/offscreen_source.h"
#include "widgets/theme.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>

#include <clocale>

namespace rigscope {
namespace {

/// What to say if Qt cannot reach a display. A mistyped command arrives here as a file, and is the likelier cause.
Error withoutDisplay(const std::vector<std::string>& files) {
    for (const std::filesystem::path& file : utf8Paths(files))
        if (std::error_code ignored; !exists(file, ignored)) return {"the file does not exist", file};
    return {"the window needs a display, and cannot open one. The commands need none; see --help"};
}

/// Qt aborts if it cannot start. This makes it an ordinary failure.
void exitIfQtCannotStart(Error error) {
    static const Error failure = std::move(error);
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (type == QtFatalMsg) std::_Exit(reportError(failure));
        if (failure.file.empty()) fmt::print(stderr, "Qt: {}\n", message.toStdString());
    });
}

} // namespace

Result<> runWindow(char* program, const std::vector<std::string>& files) {
    requestOpenGl();
    int argumentCount = 1;
    exitIfQtCannotStart(withoutDisplay(files));
    const QApplication application(argumentCount, &program);
    qInstallMessageHandler(nullptr);
    // QApplication takes the C locale from the environment, under which libraries would read "0.5" as 0.
    if (!std::setlocale(LC_NUMERIC, "C")) return fail("the C locale is missing");
    QApplication::setOrganizationName("rigscope");
    QApplication::setApplicationName("rigscope");
    QApplication::setDesktopFileName("rigscope");
    theme::apply();

    Editor editor;
    MainWindow window(editor, utf8Paths(files));
    window.show();
    QApplication::exec();
    return {};
}

} // namespace rigscope
