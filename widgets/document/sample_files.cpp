#include "widgets/document/sample_files.h"

#include "engine/core/files.h"
#include "resources/embedded.h"
#include "widgets/text.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace rigscope {
namespace {

bool writeSample(const QString& folder) {
    return QDir().mkpath(folder) && std::ranges::all_of(embeddedSample(), [&](const EmbeddedFile& file) {
               const std::filesystem::path path = toPath(folder) / utf8Path(file.name);
               return readFile(path).value_or("") == file.bytes || writeFileAtomically(path, file.bytes);
           });
}

} // namespace

SampleFiles sampleFiles() {
    QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/sample";
    if (!writeSample(folder)) {
        static const QTemporaryDir withoutHome;
        folder = withoutHome.path();
        if (withoutHome.isValid()) writeSample(folder);
    }
    return {toPath(folder) / "mannequin.glb", toPath(folder) / "right_first_clips.glb", toPath(folder) / "sword.glb",
            toPath(folder) / "brute.glb"};
}

} // namespace rigscope
