#include "engine/io/file_kind.h"
#include "tests/engine/crowd/crowd_fixtures.h"

namespace rigscope::test {
namespace {

class CrowdCorpusTest : public QObject {
    Q_OBJECT

private slots:
    static void everyClipStaysWithinTheBoundOnEveryTarget() {
        const Result<std::vector<std::filesystem::path>> files = modelFilesIn(qgetenv("RIGSCOPE_CORPUS").toStdString());
        if (!files) QSKIP("There is no corpus beside the checkout");
        int clips = 0;
        int baked = 0;
        std::size_t unread = 0;
        float worst = 0;
        for (const std::filesystem::path& file : *files) {
            const Result<Model> model = loadModel(file, {TextureLoad::none});
            unread += model ? 0 : 1;
            if (!model || model->clips.empty() || model->instances.empty()) continue;
            Crowd crowd = crowdOf(lookOf(*model));
            clips += model->clips.size();
            for (int clip = 0; clip < model->clips.size(); ++clip) baked += crowd.poser().isBaked(clip) ? 1 : 0;
            must(crowd.populate(16 + 2 * model->clips.size(), {.clips = model->clips.size(), .crossfadeShare = 0.4F}));
            for (const std::string& target : simdTargets()) {
                useSimdTarget(target);
                crowd.update(0.137, Workers());
                useSimdTarget("");
                const float error = worstVertexError(*model, crowd);
                QVERIFY2(error <= 1e-3F, fmt::format("{} is off by {} on {}", file.string(), error, target).c_str());
                worst = std::max(worst, error);
            }
        }
        qInfo("%d of %d clips are baked; the largest error is %.2g", baked, clips, static_cast<double>(worst));
        QVERIFY(baked > clips * 9 / 10 && unread < files->size() / 10);
    }
};

const Suite crowdCorpusSuite = suiteOf<CrowdCorpusTest>("crowd_corpus");

} // namespace
} // namespace rigscope::test

#include "crowd_corpus_test.moc"
