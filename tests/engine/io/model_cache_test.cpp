#include "engine/io/model_cache.h"
#include "tests/support/fixtures.h"

namespace rigscope::test {
namespace {

class ModelCacheTest : public QObject {
    Q_OBJECT

private slots:
    static void oneFileIsSharedUntilItChanges() {
        const Folder folder;
        const std::filesystem::path file = save(folder, armPlan().build());
        ModelCache cache;
        const ModelPtr first = must(cache.load(file));
        QCOMPARE(must(cache.load(folder / "./rig.glb")), first);
        Model copy = must(cache.loadCopy(file));
        copy.meshes.clear();
        QCOMPARE(must(cache.load(file))->meshes.size(), 1);
        save(folder, bipedPlan().build());
        QVERIFY(must(cache.load(file))->skeleton.find("hips"));
    }

    static void theTexturesAskedForArePartOfTheKey() {
        Model model = armPlan().build();
        model.images = {std::make_shared<Image>(Image{1, 1, {1, 2, 3, 4}}),
                        std::make_shared<Image>(Image{1, 1, {5, 6, 7, 8}})};
        model.materials.emplace_back().texture(TextureRole::baseColor).image = 0;
        model.materials[0].texture(TextureRole::normal).image = 1;
        const Folder folder;
        const std::filesystem::path file = save(folder, model);
        ModelCache cache;
        const ModelPtr none = must(cache.load(file, {TextureLoad::none}));
        const ModelPtr base = must(cache.load(file, {TextureLoad::baseColor}));
        const ModelPtr all = must(cache.load(file));
        QVERIFY(!none->images[0] && !none->images[1]);
        QVERIFY(base->images[0] && *base->images[0] == *model.images[0] && !base->images[1]);
        QVERIFY(all->images[0] && all->images[1]);
    }
};

const Suite modelCacheSuite = suiteOf<ModelCacheTest>("model_cache");

} // namespace
} // namespace rigscope::test

#include "model_cache_test.moc"
