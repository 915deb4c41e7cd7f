#include "engine/io/gltf/structure.h"

#include "engine/io/refusal.h"

#include <algorithm>
#include <array>
#include <set>
#include <variant>

namespace rigscope::gltf {
namespace {

/// Patterns are paths into the JSON, in which * stands for every element or member.
struct Reference {
    std::string_view pattern;
    std::string_view list;
};

constexpr auto references = std::to_array<Reference>({
    {"scene", "scenes"},
    {"scenes/*/nodes/*", "nodes"},
    {"nodes/*/children/*", "nodes"},
    {"nodes/*/mesh", "meshes"},
    {"nodes/*/skin", "skins"},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
    {"skins/*/joints/*", "nodes"},
    {"skins/*/inverseBindMatrices", "accessors"},
    {"meshes/*/primitives/*/attributes/*", "accessors"},
    {"meshes/*/primitives/*/indices", "accessors"},
    {"meshes/*/primitives/*/targets/*/*", "accessors"},
    {"meshes/*/primitives/*/material", "materials"},
    {"meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView", "bufferViews"},
    {"animations/*/channels/*/target/node", "nodes"},
    {"animations/*/samplers/*/input", "accessors"},
    {"animations/*/samplers/*/output", "accessors"},
    {"accessors/*/bufferView", "bufferViews"},
    {"accessors/*/sparse/*/bufferView", "bufferViews"},
    {"bufferViews/*/buffer", "buffers"},
    {"images/*/bufferView", "bufferViews"},
    {"textures/*/source", "images"},
    {"textures/*/extensions/*/source", "images"},
    {"textures/*/sampler", "samplers"},
    {"materials/*/*/index", "textures"},
    {"materials/*/pbrMetallicRoughness/*/index", "textures"},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/*/index", "textures"},
});

/// These are in extensions that are not shown, so a fault in them does not refuse a file.
constexpr auto unshownReferences = std::to_array<Reference>({
    {"meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material", "materials"},
    {"materials/*/extensions/*/*/index", "textures"},
});

struct NumberList {
    std::string_view pattern;
    std::size_t length; ///< 0 for any.
};

constexpr auto numberLists = std::to_array<NumberList>({
    {"nodes/*/translation", 3},
    {"nodes/*/rotation", 4},
    {"nodes/*/scale", 3},
    {"nodes/*/matrix", 16},
    {"nodes/*/weights", 0},
    {"meshes/*/weights", 0},
});

constexpr auto wholeNumbers = std::to_array<std::string_view>(
    {"buffers/*/byteLength", "bufferViews/*/byteOffset", "bufferViews/*/byteLength", "bufferViews/*/byteStride",
     "accessors/*/byteOffset", "accessors/*/count", "accessors/*/sparse/count", "accessors/*/sparse/*/byteOffset",
     "meshes/*/primitives/*/mode", "animations/*/channels/*/sampler"});

constexpr auto objectLists = std::to_array<std::string_view>(
    {"scenes", "nodes", "skins", "meshes", "meshes/*/primitives", "meshes/*/primitives/*/targets", "animations",
     "animations/*/channels", "animations/*/samplers", "accessors", "bufferViews", "buffers", "materials", "textures",
     "images", "samplers"});

constexpr auto indexLists = std::to_array<std::string_view>({"scenes/*/nodes", "nodes/*/children", "skins/*/joints"});

class Walker {
public:
    explicit Walker(std::function<void(Json&)> visit) : visit_(std::move(visit)) {}

    void walk(Json& value, std::string_view pattern) {
        if (pattern.empty()) {
            visit_(value);
            return;
        }
        const std::size_t slash = pattern.find('/');
        const std::string_view step = pattern.substr(0, slash);
        const std::string_view rest = slash == std::string_view::npos ? "" : pattern.substr(slash + 1);
        if (step != "*") {
            if (const auto found = value.find(step); found != value.end()) descend(*found, step, rest);
        } else if (value.is_array()) {
            for (std::size_t i = 0; i < value.size(); ++i) descend(value[i], i, rest);
        } else if (value.is_object()) {
            for (auto& [key, child] : value.get_ref<Json::object_t&>())
                if (key != "extras") descend(child, key, rest);
        }
    }

    /// Where the walk is, or was when it was thrown out.
    [[nodiscard]] std::string path() const {
        std::string text;
        for (const Step& step : path_) text += std::visit([](auto one) { return fmt::format("/{}", one); }, step);
        return text.erase(0, 1);
    }

private:
    using Step = std::variant<std::string_view, std::size_t>;

    void descend(Json& child, Step step, std::string_view rest) {
        path_.emplace_back(step);
        walk(child, rest);
        path_.pop_back();
    }

    std::function<void(Json&)> visit_;
    std::vector<Step> path_;
};

void checkEach(Json& json, std::string_view pattern, std::function<void(Json&)> check) {
    Walker walker(std::move(check));
    try {
        walker.walk(json, pattern);
    } catch (const Refusal& refusal) {
        refuse("{} {}", walker.path(), refusal.what());
    }
}

/// Some exporters write 2.0 for 2.
std::int64_t asWholeNumber(Json& value) {
    constexpr double largest = 1e15;
    if (const auto* plain = value.get_ptr<const Json::number_unsigned_t*>();
        value.is_number_unsigned() && *plain < INT32_MAX)
        return static_cast<std::int64_t>(*plain);
    const double number = value.is_number() ? value.get<double>() : 0.5;
    if (number != std::floor(number)) refuse("is not a whole number");
    if (number < 0 || number > largest) refuse("is {}, which is out of range", number);
    value = static_cast<std::uint64_t>(number);
    return static_cast<std::int64_t>(number);
}

} // namespace

void checkStructure(Json& json) {
    for (const std::string_view pattern : objectLists)
        checkEach(json, pattern, [](const Json& list) {
            if (!list.is_array() || !std::ranges::all_of(list, &Json::is_object)) refuse("is not a list of objects");
        });
    for (const std::string_view pattern : indexLists)
        checkEach(json, pattern, [](const Json& list) {
            if (!list.is_array()) refuse("is not a list");
        });
    for (const std::string_view pattern : wholeNumbers) checkEach(json, pattern, asWholeNumber);
    for (const Reference& reference : references)
        checkEach(json, reference.pattern, [&, count = std::ssize(member(json, reference.list))](Json& value) {
            if (const std::int64_t index = asWholeNumber(value); index >= count)
                refuse("is {}, which is out of range: the file has {} {}", index, count, reference.list);
        });
    for (const NumberList& numbers : numberLists)
        checkEach(json, numbers.pattern, [&](Json& list) {
            if (!list.is_array()) refuse("is not a list of numbers");
            // JavaScript writes a NaN as null.
            for (Json& entry : list)
                if (entry.is_null()) entry = beyondFloats;
            if (!std::ranges::all_of(list, &Json::is_number)) refuse("holds something that is not a number");
            if (numbers.length != 0 && list.size() != numbers.length)
                refuse("has {} numbers, not {}", list.size(), numbers.length);
        });
}

void forEachReference(Json& json, std::string_view list, const std::function<void(Json&)>& visit) {
    std::set<const Json*> seen;
    const auto visitOnce = [&, count = member(json, list).size()](Json& index) {
        if (index.is_number_integer() && index >= 0 && index < count && seen.insert(&index).second) visit(index);
    };
    for (const std::span<const Reference> table : {std::span<const Reference>(references), {unshownReferences}})
        for (const Reference& reference : table)
            if (reference.list == list) Walker(visitOnce).walk(json, reference.pattern);
}

} // namespace rigscope::gltf
