#pragma once

#include "engine/io/importer/fbx/curve.h"

#include <array>
#include <optional>

namespace rigscope::fbx {

/// What one layer does to one property of up to three numbers.
struct Track {
    std::size_t layer = 0;
    std::array<std::optional<double>, 3> fixed = {}; ///< For a number that has no curve.
    std::array<const KeyCurve*, 3> curves = {};
};

/// From when to when a stack plays, in seconds. One that does not say spans its keys.
[[nodiscard]] std::pair<double, double> spanOf(const Document& document, const Object& stack);

/// An animation stack with its curves decoded. Made with no stack, it is the rest pose.
class Take {
public:
    Take() = default;
    Take(const Document& document, const Object& stack);
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;

    /// From the lowest layer up.
    [[nodiscard]] const std::vector<Track>& tracksOf(const Object& object, std::string_view property) const;

    std::string name;
    double start = 0; ///< In seconds, on the file's own time axis.
    double duration = 0;
    double frameRate = 30;
    std::vector<const Object*> layers;
    std::map<const Object*, KeyCurve> curves;

private:
    void readLayer(const Document& document, const Object& layer);

    std::map<std::pair<const Object*, std::string_view>, std::vector<Track>> tracks_;
};

} // namespace rigscope::fbx
