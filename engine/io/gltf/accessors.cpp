#include "engine/io/gltf/accessors.h"

#include "engine/core/limits.h"
#include "engine/io/gltf/codes.h"
#include "engine/io/refusal.h"

#include <limits>

namespace rigscope::gltf {
namespace {

/// Elements laid out in a buffer view.
struct Run {
    std::string_view bytes;
    std::size_t offset = 0;
    std::size_t stride = 0; ///< 0 if tightly packed.
    std::size_t count = 0;
    int width = 1;
    int componentType = 0;
    bool normalized = false;
};

template <typename Number, typename Component>
std::vector<Number> convert(const Run& run) {
    const std::size_t elementSize = sizeof(Component) * run.width;
    const std::size_t stride = run.stride == 0 ? elementSize : run.stride;
    if (stride < elementSize) refuse("its stride is smaller than its elements");
    if (run.count > 0 &&
        (run.offset > run.bytes.size() || (run.count - 1) * stride + elementSize > run.bytes.size() - run.offset))
        refuse("its {} elements reach past the end of their buffer view", run.count);

    std::vector<Number> numbers(run.count * run.width);
    auto out = numbers.begin();
    for (std::size_t element = 0; element < run.count; ++element)
        for (int i = 0; i < run.width; ++i, ++out) {
            Component component{};
            std::memcpy(&component, run.bytes.data() + run.offset + element * stride + i * sizeof component,
                        sizeof component);
            if constexpr (std::is_integral_v<Number> && !std::is_unsigned_v<Component>)
                if (!(component >= 0 && static_cast<double>(component) <= UINT32_MAX))
                    refuse("an index is negative or NaN");
            *out = static_cast<Number>(+component);
            if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Component>)
                if (run.normalized)
                    *out = std::max(*out / static_cast<float>(std::numeric_limits<Component>::max()), -1.F);
        }
    return numbers;
}

template <typename Number>
std::vector<Number> readRun(const Run& run) {
    switch (run.componentType) {
    case code::int8: return convert<Number, std::int8_t>(run);
    case code::uint8: return convert<Number, std::uint8_t>(run);
    case code::int16: return convert<Number, std::int16_t>(run);
    case code::uint16: return convert<Number, std::uint16_t>(run);
    case code::uint32: return convert<Number, std::uint32_t>(run);
    case code::float32: return convert<Number, float>(run);
    default: refuse("its component type {} is not one of glTF's", run.componentType);
    }
}

/// `place` has the buffer view and the offset; `accessor` says what the numbers are.
Run runAt(const Document& document, const Json& place, const Json& accessor, std::size_t count, int width) {
    const std::size_t view = place.at("bufferView");
    return {document.viewBytes(view),
            place.value("byteOffset", std::size_t{0}),
            document.json["bufferViews"][view].value("byteStride", std::size_t{0}),
            count,
            width,
            accessor.at("componentType"),
            accessor.value("normalized", false)};
}

template <typename Number>
std::pair<std::vector<std::uint32_t>, std::vector<Number>> readSparse(const Document& document, const Json& accessor,
                                                                      int width) {
    if (!accessor.contains("sparse")) return {};
    const Json& sparse = accessor["sparse"];
    const std::size_t count = sparse.at("count");
    const std::size_t elementCount = accessor.at("count");
    if (count > elementCount) refuse("it has more sparse values than elements");
    std::vector places = readRun<std::uint32_t>(runAt(document, sparse.at("indices"), sparse.at("indices"), count, 1));
    for (const std::uint32_t place : places)
        if (place >= elementCount) refuse("sparse index {} is out of range", place);
    return {std::move(places), readRun<Number>(runAt(document, sparse.at("values"), accessor, count, width))};
}

template <typename Read>
auto namingAccessor(int index, std::string_view what, Read read) try {
    return read();
} catch (const Json::exception&) {
    refuse("accessor {} ({}) lacks a field that it needs, or has one of the wrong type", index, what);
} catch (const Refusal& refusal) {
    refuse("accessor {} ({}): {}", index, what, refusal.what());
}

} // namespace

int Accessors::widthOf(int accessor) const {
    return componentCount(entry(accessor).at("type").get_ref<const std::string&>());
}

std::size_t Accessors::countOf(int accessor) const {
    return entry(accessor).at("count");
}

template <typename Number>
std::vector<Number> Accessors::decode(int index, int width) {
    const Json& accessor = entry(index);
    const std::size_t count = countOf(index);
    checkWidth(index, width);
    if (count > limits::arrayElements)
        refuse("it claims {} elements, over the limit of {}", count, limits::arrayElements);
    decodedBytes_ += count * width * sizeof(Number);
    if (decodedBytes_ > limits::decodedBytes)
        refuse("the file's data is over the limit of {} GiB", limits::decodedBytes >> 30);
    std::vector<Number> numbers = isWhollySparse(index)
                                      ? std::vector<Number>(count * width)
                                      : readRun<Number>(runAt(document_, accessor, accessor, count, width));
    const auto [places, values] = readSparse<Number>(document_, accessor, width);
    for (std::size_t i = 0; i < places.size(); ++i)
        std::copy_n(&values[i * width], width, &numbers[std::size_t{places[i]} * width]);
    return numbers;
}

void Accessors::checkWidth(int accessor, int width) const {
    if (widthOf(accessor) != width) refuse("each element has {} numbers, not {}", widthOf(accessor), width);
}

std::pair<std::vector<std::uint32_t>, std::vector<float>> Accessors::sparseFloats(int accessor, int width,
                                                                                  std::string_view what) {
    return namingAccessor(accessor, what, [&] {
        checkWidth(accessor, width);
        return readSparse<float>(document_, entry(accessor), width);
    });
}

std::vector<float> Accessors::floats(int accessor, int width, std::string_view what) {
    return namingAccessor(accessor, what, [&] { return decode<float>(accessor, width); });
}

std::vector<std::uint32_t> Accessors::integers(int accessor, int width, std::string_view what) {
    return namingAccessor(accessor, what, [&] { return decode<std::uint32_t>(accessor, width); });
}

} // namespace rigscope::gltf
