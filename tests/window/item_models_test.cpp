#include "tests/support/driver.h"

#include <QAbstractItemModelTester>

namespace rigscope::test {
namespace {

class ItemModelsTest : public QObject {
    Q_OBJECT

private slots:
    static void everyModelKeepsQtsContractThroughEdits() {
        const Driver driver;
        int watched = 0;
        for (QAbstractItemView* view : driver.window.findChildren<QAbstractItemView*>())
            if (!view->objectName().isEmpty() && !view->inherits("QListWidget")) {
                new QAbstractItemModelTester(view->model(), view);
                ++watched;
            }
        QVERIFY(watched >= 7);
        for (const char* action :
             {"Show the Mirrored-Limb Example", "Add Socket", "Check for raylib", "Godot", "Undo", "Undo", "Close"})
            driver.trigger(action);
        QVERIFY(driver.editor.document.isEmpty());
    }

    static void aVeryDeepChainIsListed() {
        RigPlan chain;
        for (int node = 0; node < 5000; ++node) chain.nodes.push_back({std::to_string(node), node - 1, {{0, 1, 0}}});
        const Folder folder;
        const Driver driver({save(folder, chain.build())});
        driver.clickRow("bones", "4999");
        QCOMPARE(driver.selectedBone(), "4999");
    }
};

const Suite itemModelsSuite = suiteOf<ItemModelsTest>("item_models");

} // namespace
} // namespace rigscope::test

#include "item_models_test.moc"
