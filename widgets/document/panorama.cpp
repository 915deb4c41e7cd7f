#include "widgets/document/panorama.h"

#include "engine/core/files.h"
#include "engine/io/hdr_image.h"
#include "widgets/text.h"

#include <QFileInfo>
#include <QSettings>

namespace rigscope {
namespace {

constexpr const char* panoramaKey = "view/environment";

} // namespace

Panorama::Panorama(Notices& notices) : notices_(notices), task_(notices) {
    if (const QString last = QSettings().value(panoramaKey).toString(); QFileInfo::exists(last)) load(toPath(last));
}

void Panorama::load(const std::filesystem::path& file) {
    task_.start("Reading " + fileNameOf(file), [this, file](const Progress& progress) {
        const auto read = loadHdrImage(file, {}, progress).map([](const HdrImage& image) {
            return std::make_shared<const Environment>(image);
        });
        return [this, file, read] {
            if (read)
                adopt(absolutePath(file), *read);
            else
                notices_.post({Severity::error, shown(Error{read.error().cause, file.filename()}.message() +
                                                      ". The lighting stays as it was.")});
        };
    });
}

void Panorama::clear() {
    task_.cancel();
    adopt({}, nullptr);
}

void Panorama::adopt(const std::filesystem::path& file, std::shared_ptr<const Environment> environment) {
    file_ = file;
    environment_ = std::move(environment);
    QSettings().setValue(panoramaKey, fromPath(file_));
    emit changed();
}

} // namespace rigscope
