#include "engine/io/companion_finder.h"

#include "engine/core/files.h"
#include "engine/core/text.h"

#include <algorithm>
#include <vector>

namespace fs = std::filesystem;

namespace rigscope {
namespace {

/// The places to try, from the model's folder, best first.
std::vector<fs::path> placesFor(const std::string& name, const std::string& stem) {
    constexpr std::size_t mostFolders = 3;
    const fs::path path = utf8Path(name);
    const bool hasForeignDrive = name.find(":/") != std::string::npos && !path.has_root_name();
    std::vector<fs::path> places;
    if (!hasForeignDrive && !isNetworkPath(name)) places.push_back(path);

    std::vector<fs::path> ends = {path.filename()};
    for (fs::path rest = path.parent_path(); ends.size() <= mostFolders; rest = rest.parent_path()) {
        const std::string folder = rest.filename().string();
        if (folder.empty() || folder == "." || folder == ".." || folder.ends_with(':')) break;
        ends.push_back(utf8Path(folder) / ends.back());
    }
    places.insert(places.end(), ends.rbegin(), ends.rend());
    for (const std::string& folder : {stem + ".fbm", std::string("textures"), std::string("../textures")})
        places.push_back(utf8Path(folder) / path.filename());
    return places;
}

} // namespace

bool isNetworkPath(std::string_view name) {
    return (name.find("://") != std::string_view::npos && !name.starts_with("file://")) || name.starts_with("//") ||
           name.starts_with("\\\\");
}

CompanionFinder::CompanionFinder(const fs::path& model)
    : folder_(absolutePath(model).parent_path()), stem_(model.stem().string()) {}

fs::path CompanionFinder::inAnyCase(const fs::path& relative) {
    std::error_code error;
    fs::path found = folder_;
    if (fs::exists(found / relative, error)) return found / relative;
    for (const fs::path& part : relative) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const auto [names, isNew] = namesByLowerCase_.try_emplace(found);
        if (isNew)
            for (fs::directory_iterator entry(found, error); !error && entry != fs::end(entry);
                 entry.increment(error)) {
                const std::string name = entry->path().filename().string();
                std::string& chosen = names->second[lowerCase(name)];
                chosen = std::max(chosen, name);
            }
        const auto match = names->second.find(lowerCase(part.string()));
        if (match == names->second.end()) return {};
        found /= utf8Path(match->second);
    }
    return found;
}

fs::path CompanionFinder::find(std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (name.starts_with("file://")) name.erase(0, std::string_view("file://").size());
    const std::vector<fs::path> places = placesFor(name, stem_);
    for (const fs::path& place : places) {
        lookedFor_.insert(absolutePath(folder_ / place));
        if (const fs::path found = inAnyCase(place); !found.empty())
            return *lookedFor_.insert(absolutePath(found)).first;
    }
    // Of another machine's path, only the file's name says where to put it.
    const fs::path stated = utf8Path(name);
    return absolutePath(folder_ / (places.front() == stated ? stated : stated.filename()));
}

} // namespace rigscope
