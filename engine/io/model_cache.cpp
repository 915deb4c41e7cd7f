#include "engine/io/model_cache.h"

#include "engine/core/files.h"

#include <algorithm>

namespace rigscope {

ModelCache::Stamp::Stamp(std::filesystem::path path) : file(std::move(path)) {
    // A missing file has a stamp too, so that its arrival is noticed.
    std::error_code ignored;
    modified = std::filesystem::last_write_time(file, ignored);
    size = std::filesystem::file_size(file, ignored);
}

ModelPtr ModelCache::findCurrent(const Key& key) const {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    const auto unchanged = [](const Stamp& stamp) { return Stamp(stamp.file) == stamp; };
    return std::ranges::all_of(found->second.stamps, unchanged) ? found->second.model.lock() : nullptr;
}

Result<ModelPtr> ModelCache::load(const std::filesystem::path& file, const LoadOptions& options,
                                  const Progress& progress) {
    Key key{absolutePath(file), options};
    key.second.sparseMorphs |= sparseMorphs_;
    std::unique_lock lock(mutex_);
    if (ModelPtr cached = findCurrent(key)) return cached;
    lock.unlock();

    const auto start = std::filesystem::file_time_type::clock::now();
    std::vector stamps = {Stamp(key.first)};
    Result<Model> loaded = loadModel(file, key.second, progress);
    if (!loaded) return errorOf(loaded);
    for (const std::filesystem::path& companion : loaded->companions) stamps.emplace_back(companion);
    // One that was written while the model loaded may have been read half done, so that model is not kept.
    const auto now = std::filesystem::file_time_type::clock::now();
    if (std::ranges::any_of(stamps,
                            [&](const Stamp& stamp) { return stamp.modified > start && stamp.modified <= now; }))
        return std::make_shared<const Model>(std::move(*loaded));

    lock.lock();
    if (ModelPtr loadedMeanwhile = findCurrent(key)) return loadedMeanwhile;
    if (entries_.size() >= 2 * sizeAfterSweep_) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.model.expired(); });
        sizeAfterSweep_ = entries_.size();
    }
    ModelPtr model = std::make_shared<const Model>(std::move(*loaded));
    entries_[key] = {model, std::move(stamps)};
    return model;
}

Result<Model> ModelCache::loadCopy(const std::filesystem::path& file, const LoadOptions& options,
                                   const Progress& progress) {
    return load(file, options, progress).map([](const ModelPtr& shared) { return *shared; });
}

} // namespace rigscope
