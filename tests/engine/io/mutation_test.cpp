#include "tests/fuzz/targets.h"
#include "tests/support/fbx_builder.h"
#include "tests/support/format_fixtures.h"

namespace rigscope::test {
namespace {

/// Cuts the file, or changes a byte, a digit or a word of four bytes.
std::string mutated(std::string bytes, std::mt19937& random) {
    const std::size_t at = random() % bytes.size();
    const std::size_t digit = std::min(bytes.find_first_of("0123456789", at), bytes.size() - 1);
    switch (random() % 5) {
    case 0: return bytes.substr(0, at);
    case 1: return bytes.replace(at, 4, 4, random() % 2 == 0 ? '\xFF' : '\0');
    case 2: return bytes.replace(digit, 1, 1, static_cast<char>('0' + (random() % 10)));
    case 3: return bytes.erase(at, random() % 8);
    default: return bytes.replace(at, 1, 1, static_cast<char>(random()));
    }
}

class MutationTest : public QObject {
    Q_OBJECT

private slots:
    static void everyParserRefusesDamageOrGivesSomethingUsable() {
        for (const auto& [target, bytes] : fuzzSeeds()) {
            QVERIFY2(fuzz(target, bytes), target.c_str());
            std::mt19937 random(bytes.size());
            constexpr int tries = 250;
            int accepted = 0;
            for (int i = 0; i < tries; ++i) accepted += fuzz(target, mutated(bytes, random)) ? 1 : 0;
            QVERIFY2(accepted > 0 && accepted < tries, target.c_str());
        }
    }

    static void damageThatReachesAssimpNamesTheFile() {
        std::mt19937 random(7);
        for (const std::string& bytes : {FbxArm().binary(), FbxArm().ascii(), colladaArm(), bvhArm()})
            for (int i = 0; i < 10; ++i) {
                const Result<Model> model = loadBytes(mutated(bytes, random), "damaged.fbx");
                CHECK_CONTAINS(model ? model->file.string() : failure(model), "/damaged.fbx");
                if (model) std::ignore = verticesOf(*model, model->clips.at(0), 0.5);
            }
    }
};

const Suite mutationSuite = suiteOf<MutationTest>("mutation");

} // namespace
} // namespace rigscope::test

#include "mutation_test.moc"
