#include "widgets/document/versions.h"

#include "engine/core/files.h"
#include "widgets/text.h"

namespace rigscope {
namespace {

Result<Scene> olderScene(const Scene& newer, const std::filesystem::path& file, const LoadedFiles& beforeReload,
                         ModelCache& cache, const Progress& progress) {
    if (file.empty()) return newer.with(newer.workspace, beforeReload);
    Workspace workspace = newer.workspace;
    workspace.relink(workspace.character, file);
    Scene older = newer.with(workspace, loadMissing(workspace, newer.files, cache, {}, progress));
    if (const Result<ModelPtr>& model = older.files.at(workspace.character); !model) return errorOf(model);
    return older;
}

} // namespace

Versions::Versions(Document& document, ModelCache& cache, const ViewState& view, Notices& notices)
    : document_(document), cache_(cache), view_(view), task_(notices) {
    // Its indices are those of the character that it was made for.
    connect(&document, &Document::aboutToDerive, this, [this] { outcome_.reset(); });
    connect(&document, &Document::changed, this, &Versions::follow);
    connect(&view, &ViewState::modeChanged, this, &Versions::follow);
    connect(&document, &Document::opened, this, [this] {
        beforeReload_.clear();
        prefersReload_ = false;
        compare();
    });
}

std::filesystem::path Versions::olderFile() const {
    return prefersReload_ ? std::filesystem::path() : document_.workspace().review.olderVersion;
}

void Versions::compareWith(const std::filesystem::path& file) {
    prefersReload_ = false;
    document_.edit("Compare with Older Version", [older = absolutePath(file)](Workspace& workspace) {
        workspace.removeClipFile(older);
        workspace.review.olderVersion = older;
    });
    document_.whenShown([this] {
        emit showWanted();
        compare();
    });
}

void Versions::showReload() {
    prefersReload_ = !beforeReload_.empty();
    emit showWanted();
    follow();
}

void Versions::rememberBefore(const LoadedFiles& fresh) {
    beforeReload_.clear();
    for (const auto& [file, model] : fresh)
        if (ModelPtr old = modelOf(document_.scene().files, file)) beforeReload_.emplace(file, std::move(old));
}

void Versions::swap() {
    document_.edit("Swap Versions", [](Workspace& workspace) {
        const std::filesystem::path older = std::exchange(workspace.review.olderVersion, workspace.character);
        workspace.relink(workspace.character, older);
    });
}

void Versions::stop() {
    beforeReload_.clear();
    prefersReload_ = false;
    document_.edit("Stop Comparing", [](Workspace& workspace) { workspace.review.olderVersion.clear(); });
    compare();
}

void Versions::follow() {
    const bool holds =
        compared_ && compared_->first.lock() == document_.scene().character && compared_->second == olderFile();
    if (!holds) compare();
}

void Versions::compare() {
    task_.cancel();
    outcome_.reset();
    failure_.clear();
    compared_.reset();
    if (view_.options().mode.comparesVersions) compared_.emplace(document_.scene().character, olderFile());
    if (compared_ && hasOlder() && document_.character().authoredModel)
        task_.start("Comparing versions",
                    [this, scene = document_.scene(), file = olderFile(),
                     before = beforeReload_](const Progress& progress) -> std::function<void()> {
                        const Result<Scene> older = olderScene(scene, file, before, cache_, progress);
                        if (!older)
                            return [this, error = older.error()] {
                                failure_ = shown(Error{error.cause, error.file.filename()}.message() + ".");
                                emit changed();
                            };
                        const Character& was = *older->character;
                        const Character& now = *scene.character;
                        auto made = std::make_shared<const Outcome>(
                            Outcome{file.empty() ? "Before the last reload" : fileNameOf(file), *older,
                                    diffVersions({*was.model, was.clips}, {*now.model, now.clips}, progress)});
                        return [this, made] {
                            outcome_ = made;
                            emit changed();
                        };
                    });
    emit changed();
}

} // namespace rigscope
