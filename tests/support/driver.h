#pragma once

#include "app/window/main_window.h"
#include "tests/support/fixtures.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>
#include <QToolButton>
#include <QTreeView>

namespace rigscope::test {

/// The application as the product sets it up, with settings and data in a folder of its own.
class TestApplication {
public:
    explicit TestApplication(char* program);

private:
    Folder home_;
    int argumentCount_ = 1;
    char* program_;
    std::optional<QApplication> application_;
};

/// The real window, worked with the mouse and the keyboard.
class Driver {
public:
    /// Opens those files, or the sample. Earlier windows' settings are forgotten unless `keepSettings`.
    explicit Driver(const Paths& files = {}, bool keepSettings = false);

    /// Waits until nothing loads and nothing is being checked.
    void settle() const;
    void waitUntil(const std::function<bool()>& holds) const;

    template <typename Object>
    [[nodiscard]] Object& find(const QString& name = {}) const {
        // The last, because a dialog that was closed lingers until it is deleted.
        const QList<Object*> found =
            name.isEmpty() ? window.findChildren<Object*>() : window.findChildren<Object*>(name);
        if (found.empty())
            throw std::out_of_range("the window has no " + name.toStdString() + " " +
                                    Object::staticMetaObject.className());
        return *found.back();
    }

    [[nodiscard]] Viewport& viewport() const { return find<Viewport>(); }

    /// As its menu entry would.
    void trigger(const QString& action) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void clickButton(const QString& text) const;
    /// One of Preview mode's.
    void showTab(const QString& title) const;
    void choose(const QString& comboBox, const QString& text) const;
    void type(const QString& field, const QString& text) const;

    /// Clicks the first row of a list whose text contains `text`.
    void clickRow(const QString& list, const QString& text) const;
    static void drag(QWidget& widget, QPoint from, QPoint to);
    void drop(const Paths& files, QWidget& target, QPoint position);

    /// Answers the open file dialog.
    void chooseFile(const std::filesystem::path& file) const;

    [[nodiscard]] QImage screenshot() const;
    [[nodiscard]] QPoint pixelOf(std::string_view bone, std::size_t figure = 0) const;
    [[nodiscard]] std::string notices() const;
    [[nodiscard]] std::string selectedBone() const;
    [[nodiscard]] QStringList rows(const QString& list) const;

    bool freshSettings;
    Editor editor;
    MainWindow window;
};

/// Whether a pixel near that place is clearly of that hue, whatever its shade.
[[nodiscard]] bool hasHue(const QImage& image, QPoint place, const glm::vec4& color, int reach = 6);

} // namespace rigscope::test
