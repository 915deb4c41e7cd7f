#include "app/window/run_window.h"

#include "app/window/main_window.h"
#include "widgets/theme.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>

#include <clocale>

namespace rigscope {
namespace {

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

/// Qt aborts if it cannot reach the display. This makes it an ordinary failure.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    fmt::print(stderr, "rigscope: {}\n", message.toStdString());
    if (type == QtFatalMsg) std::_Exit(2);
}

} // namespace

Result<> runWindow(char* program, const std::vector<std::string>& files) {
    if (!hasDisplay()) {
        for (const std::filesystem::path file : files)
            if (std::error_code ignored; !exists(file, ignored)) return failIn(file, "the file does not exist");
        return fail("the window needs a display, and DISPLAY is not set. The commands need none; see --help");
    }
    Viewport::requestOpenGl();
    int argumentCount = 1;
    qInstallMessageHandler(exitOnFatal);
    const QApplication application(argumentCount, &program);
    qInstallMessageHandler(nullptr);
    // QApplication takes the C locale from the environment, under which libraries would read "0.5" as 0.
    if (!std::setlocale(LC_NUMERIC, "C")) return fail("the C locale is missing");
    QApplication::setOrganizationName("rigscope");
    QApplication::setApplicationName("rigscope");
    QApplication::setDesktopFileName("rigscope");
    theme::apply();

    Editor editor;
    MainWindow window(editor);
    window.show();
    window.start({files.begin(), files.end()});
    QApplication::exec();
    return {};
}

} // namespace rigscope
