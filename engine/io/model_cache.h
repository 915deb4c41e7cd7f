#pragma once

#include "engine/io/load.h"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace rigscope {

/// Shares one model among all who load the same file with the same options, for as long as any of them holds it.
/// A file is read again once it, or one of its companions, has changed or appeared. Safe to use from several threads.
class ModelCache {
public:
    ModelCache() = default;
    /// With true, every load has LoadOptions::sparseMorphs.
    explicit ModelCache(bool sparseMorphs) : sparseMorphs_(sparseMorphs) {}

    [[nodiscard]] Result<ModelPtr> load(const std::filesystem::path& file, const LoadOptions& options = {},
                                        const Progress& progress = {});

    /// A copy that the caller may change without affecting anyone else.
    [[nodiscard]] Result<Model> loadCopy(const std::filesystem::path& file, const LoadOptions& options = {},
                                         const Progress& progress = {});

private:
    struct Stamp {
        explicit Stamp(std::filesystem::path path);
        bool operator==(const Stamp&) const = default;

        std::filesystem::path file;
        std::filesystem::file_time_type modified;
        std::uintmax_t size = 0;
    };

    struct Entry {
        std::weak_ptr<const Model> model;
        std::vector<Stamp> stamps;
    };

    using Key = std::pair<std::filesystem::path, LoadOptions>;

    ModelPtr findCurrent(const Key& key) const;

    bool sparseMorphs_ = false;
    std::mutex mutex_;
    std::map<Key, Entry> entries_;
    std::size_t sizeAfterSweep_ = 0; ///< Sweeping only when it has doubled keeps many loads linear.
};

} // namespace rigscope
