#pragma once

#include "engine/io/gltf/document.h"

#include <cstdint>
#include <cstring>
#include <vector>

namespace rigscope::gltf {

/// Decodes accessors: strided, sparse and normalized ones too. Refuses any that reaches past its data.
/// `what` names the array in those messages.
class Accessors {
public:
    explicit Accessors(const Document& document) : document_(document) {}

    [[nodiscard]] int widthOf(int accessor) const;
    [[nodiscard]] std::size_t countOf(int accessor) const;

    /// `width` is the number of components that each element must have.
    [[nodiscard]] std::vector<float> floats(int accessor, int width, std::string_view what);
    [[nodiscard]] std::vector<std::uint32_t> integers(int accessor, int width, std::string_view what);

    /// Whether it has no view, and so is 0 but for its sparse values.
    [[nodiscard]] bool isWhollySparse(int accessor) const { return !entry(accessor).contains("bufferView"); }
    /// Those values alone, after the elements that they are for.
    [[nodiscard]] std::pair<std::vector<std::uint32_t>, std::vector<float>> sparseFloats(int accessor, int width,
                                                                                         std::string_view what);

    /// As glm vectors or matrices.
    template <typename Element>
    [[nodiscard]] std::vector<Element> read(int accessor, std::string_view what) {
        constexpr int width = sizeof(Element) / sizeof(float);
        const std::vector<float> numbers = floats(accessor, width, what);
        std::vector<Element> elements(numbers.size() / width);
        if (!numbers.empty())
            std::memcpy(static_cast<void*>(elements.data()), numbers.data(), numbers.size() * sizeof(float));
        return elements;
    }

private:
    template <typename Number>
    std::vector<Number> decode(int index, int width);
    void checkWidth(int accessor, int width) const;

    [[nodiscard]] const Json& entry(int accessor) const { return document_.json.at("accessors").at(accessor); }

    const Document& document_;
    std::size_t decodedBytes_ = 0;
};

} // namespace rigscope::gltf
