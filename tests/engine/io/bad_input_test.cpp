#include "engine/io/encode_glb.h"
#include "engine/io/load.h"
#include "tests/support/fixtures.h"
#include "tests/support/gltf_builder.h"

namespace rigscope::test {
namespace {

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    static void eachFaultIsNamedWithItsFile() {
        const auto with = [](const char* path, const char* json) { return GltfBuilder().set(path, json).gltf(); };
        const std::string glb = GltfBuilder().glb();
        GltfBuilder index;
        index.accessor(index.view(rawBytes<std::uint8_t>({0, 1, 3})), 5121, "SCALAR", 3);
        GltfBuilder joint;
        joint.accessor(joint.view(rawBytes(std::vector<std::uint8_t>(12, 1))), 5121, "VEC4", 3);
        joint.floats(std::vector(12, 0.25F), "VEC4");
        joint.set("meshes/0/primitives/0/attributes", R"({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})")
            .set("skins", R"([{"joints": [0]}])")
            .set("nodes/0/skin", "0");
        const std::vector<std::pair<std::string, std::string>> cases = {
            {"", "empty"},
            {"hello", "not a glTF"},
            {"{}", "not glTF"},
            {"PK\x03\x04", "zip archive"},
            {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
            {glb.substr(0, 10), "cut short"},
            {glb.substr(0, glb.size() - 4), "cut short"},
            {GltfBuilder().gltf().substr(0, 99), "cut short"},

            {R"({"a": )" + std::string(100'000, '['), "nested deeper"},
            {GltfBuilder().gltf("gone.bin"), "gone.bin: the file does not exist"},
            {GltfBuilder().gltf("/dev/zero"), "not a regular file"},
            {with("asset/version", R"("1.0")"), "glTF 1.0"},
            {with("extensionsRequired", R"(["ACME_magic"])"), "ACME_magic"},
            {with("nodes/0/children", "[0]"), "cycle"},
            {with("nodes", R"([{"children": [1]}, {"children": [0]}])"), "cycle"},
            {with("nodes", R"([{"children": [2]}, {"children": [2]}, {}])"), "two parents"},
            {with("nodes/0/mesh", "1"), "nodes/0/mesh is 1, which is out of range"},
            {with("nodes/0/mesh", "-1"), "out of range"},
            {with("nodes/0/mesh", R"("0")"), "not a whole number"},
            {with("skins", R"([{"joints": [4]}])"), "skins/0/joints/0 is 4"},
            {with("nodes/0/translation", "[true, 0, 0]"), "not a number"},
            {with("nodes/0/rotation", "[0, 0, 1]"), "has 3 numbers, not 4"},

            {with("accessors/0/count", "4"), "reach past the end"},
            {with("accessors/0/count", "4000000000"), "over the limit"},
            {with("bufferViews/0/byteLength", "99"), "past the end of buffer 0"},
            {with("accessors/0/type", R"("VEC2")"), "2 numbers, not 3"},
            {with("animations",
                  R"([{"samplers": [], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}])"),
             "sampler of channel 0 is out of range"},

            {index.set("meshes/0/primitives/0/indices", "1").glb(), "vertex index 3 is out of range"},
            {joint.glb(), "joint index 1 is out of range"}};
        const Folder folder;
        for (const auto& [bytes, cause] : cases) {
            const std::string message = failure(loadModel(folder.write("bad.gltf", bytes)));
            CHECK_CONTAINS(message, cause);
            CHECK_CONTAINS(message, "/bad.gltf: ");
        }
        CHECK_CONTAINS(failure(loadModel(folder.path())), "is a folder");
    }

    static void aDamagedFileIsRefusedOrCanBePosed() {
        const Folder folder;
        const std::string good = must(encodeGlb(armPlan().build()));
        int refused = 0;
        int posed = 0;
        for (unsigned seed = 0; seed < 600; ++seed) {
            std::mt19937 random(seed);
            std::string bytes = good;
            // A digit changed to another keeps the JSON valid, and so reaches the deeper checks.
            const std::size_t digit = bytes.find_first_of("0123456789", random() % bytes.size());
            if (seed % 3 == 0 || digit == std::string::npos)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            else
                bytes[digit] = static_cast<char>('0' + (random() % 10));
            const Result<Model> model = loadModel(folder.write("damaged.glb", bytes));
            if (model) std::ignore = verticesOf(*model, model->clips.at(0), 0.5);
            ++(model ? posed : refused);
        }
        QVERIFY(refused > 100 && posed > 100);
    }

    static void aLongChainDoesNotOverflowTheStack() {
        RigPlan chain;
        for (int node = 0; node < 20'000; ++node) chain.nodes.push_back({std::to_string(node), node - 1, {{0, 1, 0}}});
        const Folder folder;
        QCOMPARE(positionOf(must(loadModel(save(folder, chain.build()))).skeleton, nullptr, 0, "19999").y, 20'000);
    }

    static void loadingCanBeCancelled() {
        const Folder folder;
        const std::stop_source stop;
        const auto stopMidway = [&](float fraction) {
            if (fraction > 0.35F) stop.request_stop();
        };
        CHECK_CONTAINS(failure(loadModel(save(folder, armPlan().build()), {}, {stop.get_token(), stopMidway})),
                       "cancelled");
    }
};

const Suite badInputSuite = suiteOf<BadInputTest>("bad_input");

} // namespace
} // namespace rigscope::test

#include "bad_input_test.moc"
