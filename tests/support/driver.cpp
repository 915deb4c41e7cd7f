#include "tests/support/driver.h"

#include "widgets/document/my_engines.h"
#include "widgets/offscreen_source.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

namespace rigscope::test {
namespace {

bool forgetSettings() {
    QSettings().clear();
    // They would take half of a software driver's time from every test.
    QSettings().setValue("view/thumbnails", false);
    rememberEngines({});
    return true;
}

void collectRows(const QAbstractItemModel& model, const QModelIndex& parent, QModelIndexList& all) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        all << model.index(row, 0, parent);
        collectRows(model, model.index(row, 0, parent), all);
    }
}

QModelIndexList rowsOf(const QTreeView& view) {
    QModelIndexList all;
    collectRows(*view.model(), view.rootIndex(), all);
    return all;
}

} // namespace

TestApplication::TestApplication(char* program) : program_(program) {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home_.path().c_str());
    requestOpenGl();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    application_.emplace(argumentCount_, &program_);
    QApplication::setOrganizationName("rigscope");
    QApplication::setApplicationName("rigscope");
    theme::apply();
}

Driver::Driver(const Paths& files, bool keepSettings)
    : freshSettings(!keepSettings && forgetSettings()), window(editor, files) {
    window.setWindowState(Qt::WindowNoState);
    if (freshSettings) window.resize(1366, 768);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 60'000)) throw std::runtime_error("the window did not open");
    settle();
}

void Driver::settle() const {
    QApplication::processEvents();
    if (!QTest::qWaitFor(
            [this] {
                return !editor.loading.isBusy() && !editor.exporting.isBusy() && !editor.recording.isBusy() &&
                       !editor.fixing.isBusy() && !editor.uploading.isBusy() && !editor.edits.isBusy() &&
                       !editor.searching.isBusy() && !editor.versions.isBusy() && !editor.document.isDeriving() &&
                       !editor.reload.isBusy() && !editor.panorama.isBusy() && !editor.problems.isChecking();
            },
            60'000))
        throw std::runtime_error("the window stays busy");
    QApplication::processEvents();
}

void Driver::waitUntil(const std::function<bool()>& holds) const {
    if (!QTest::qWaitFor(holds, 60'000)) throw std::runtime_error("it did not happen. The notices say: " + notices());
    settle();
}

void Driver::showTab(const QString& title) const {
    auto& tabs = find<QTabWidget>("parts");
    for (int tab = 0; tab < tabs.count(); ++tab)
        if (tabs.tabText(tab) == title) tabs.setCurrentIndex(tab);
    if (tabs.tabText(tabs.currentIndex()) != title) throw std::out_of_range("no tab says " + title.toStdString());
}

void Driver::choose(const QString& comboBox, const QString& text) const {
    auto& box = find<QComboBox>(comboBox);
    const int index = box.findText(text, Qt::MatchContains);
    if (index < 0) throw std::out_of_range("no choice says " + text.toStdString());
    box.setCurrentIndex(index);
    emit box.activated(index);
    settle();
}

void Driver::trigger(const QString& action) const {
    auto& found = find<QAction>(action);
    if (!found.isEnabled()) throw std::runtime_error(action.toStdString() + " is disabled");
    found.trigger();
    settle();
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    // With no window manager, nobody gives the focus back after a dialog.
    if (!window.isActiveWindow()) window.windowHandle()->requestActivate();
    if (!QTest::qWaitFor([this] { return window.isActiveWindow(); }, 60'000))
        throw std::runtime_error("the window is not active");
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

void Driver::clickButton(const QString& text) const {
    QApplication::processEvents();
    for (QAbstractButton* button : window.findChildren<QAbstractButton*>())
        if (button->isVisible() && button->text().remove('&') == text) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
            settle();
            return;
        }
    throw std::out_of_range("no button says " + text.toStdString());
}

void Driver::type(const QString& field, const QString& text) const {
    auto& widget = find<QWidget>(field);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&widget, Qt::Key_Delete);
    for (const QChar letter : text)
        letter == '\n' ? QTest::keyClick(&widget, Qt::Key_Return) : QTest::keyClick(&widget, letter.toLatin1());
    settle();
}

QStringList Driver::rows(const QString& list) const {
    QStringList texts;
    for (const QModelIndex& row : rowsOf(find<QTreeView>(list))) texts << row.data().toString();
    return texts;
}

void Driver::clickRow(const QString& list, const QString& text) const {
    auto& view = find<QTreeView>(list);
    for (const QModelIndex& row : rowsOf(view))
        if (row.data().toString().contains(text)) {
            view.scrollTo(row);
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(row).center());
            settle();
            return;
        }
    throw std::out_of_range("no row says " + text.toStdString());
}

void Driver::drag(QWidget& widget, QPoint from, QPoint to) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    for (const double fraction : {0.3, 0.6, 1.0}) {
        const QPointF at = QPointF(from) + QPointF(to - from) * fraction;
        QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&widget, &move);
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

void Driver::drop(const Paths& files, QWidget& target, QPoint position) {
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files) urls << QUrl::fromLocalFile(fromPath(file));
    QMimeData data;
    data.setUrls(urls);
    const QPoint place = target.mapTo(&window, position);
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &release);
    settle();
}

void Driver::chooseFile(const std::filesystem::path& file) const {
    for (QFileDialog* dialog : window.findChildren<QFileDialog*>()) {
        if (!dialog->isVisible()) continue;
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(fromPath(file));
        QMetaObject::invokeMethod(dialog, "accept");
        settle();
        return;
    }
    throw std::runtime_error("no file dialog is open");
}

QImage Driver::screenshot() const {
    return viewport().grabFramebuffer();
}

QPoint Driver::pixelOf(std::string_view bone, std::size_t figure) const {
    std::ignore = screenshot();
    const Figure& posed = viewport().picture().frame.figures.at(figure);
    const glm::vec2 pixel = must(viewport().projection().toPixel(
        originOf(posed.world * must(modelTransform(posed.model->skeleton, posed.pose, bone)))));
    return QPointF(pixel.x, pixel.y).toPoint();
}

std::string Driver::notices() const {
    QStringList texts;
    for (const QWidget* notice : window.findChildren<QWidget*>("notice"))
        for (const QLabel* text : notice->findChildren<QLabel*>()) texts << text->text();
    return texts.join("").toStdString();
}

std::string Driver::selectedBone() const {
    const std::optional<int> node = editor.selection.node();
    return node ? editor.character().skeleton().label(*node) : "";
}

bool hasHue(const QImage& image, QPoint place, const glm::vec4& color, int reach) {
    const int hue = theme::color(color).hue();
    for (int y = place.y() - reach; y <= place.y() + reach; ++y)
        for (int x = place.x() - reach; x <= place.x() + reach; ++x)
            if (const QColor seen = image.valid(x, y) ? image.pixelColor(x, y) : Qt::black;
                seen.saturation() > 90 && seen.value() > 110 && std::abs(seen.hue() - hue) < 12)
                return true;
    return false;
}

} // namespace rigscope::test
