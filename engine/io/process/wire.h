#pragma once

#include "engine/io/refusal.h"

#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <vector>

/// Plain data as bytes, between two programs of one build. Decoding trusts nothing.
namespace rigscope::wire {

/// For each struct that travels, how many members it has. A member added later fails to compile until it is counted.
template <typename T>
constexpr int memberCount = 0;

/// For each enum that travels, its last value.
template <typename T>
constexpr std::nullptr_t lastValue = nullptr;

template <>
inline constexpr auto lastValue<bool> = true;

/// Whether it has no padding and any bytes are a valid value, so that it is copied whole.
template <typename T>
constexpr bool isFlat = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <typename T>
auto membersOf(T& object) {
    constexpr int count = memberCount<std::remove_const_t<T>>;
    // clang-format off
    if constexpr (count == 2) { auto& [a, b] = object; return std::tie(a, b); }
    if constexpr (count == 3) { auto& [a, b, c] = object; return std::tie(a, b, c); }
    if constexpr (count == 4) { auto& [a, b, c, d] = object; return std::tie(a, b, c, d); }
    if constexpr (count == 5) { auto& [a, b, c, d, e] = object; return std::tie(a, b, c, d, e); }
    if constexpr (count == 6) { auto& [a, b, c, d, e, f] = object; return std::tie(a, b, c, d, e, f); }
    if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = object; return std::tie(a, b, c, d, e, f, g); }
    if constexpr (count == 9) { auto& [a, b, c, d, e, f, g, h, i] = object; return std::tie(a, b, c, d, e, f, g, h, i); }
    if constexpr (count == 11) {
        auto& [a, b, c, d, e, f, g, h, i, j, k] = object;
        return std::tie(a, b, c, d, e, f, g, h, i, j, k);
    }
    if constexpr (count == 14) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n] = object;
        return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n);
    }
    if constexpr (count == 16) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = object;
        return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
    }
    // clang-format on
}

template <typename T>
void append(std::string& bytes, const T& value) {
    if constexpr (isFlat<T> || std::is_enum_v<T> || std::is_same_v<T, bool>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (memberCount<T> > 0) {
        std::apply([&](const auto&... members) { (wire::append(bytes, members), ...); }, membersOf(value));
    } else {
        using Element = T::value_type;
        wire::append(bytes, std::uint64_t{value.size()});
        if constexpr (isFlat<Element>)
            bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(Element));
        else
            for (const Element& element : value) wire::append(bytes, element);
    }
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    template <typename T>
    [[nodiscard]] T next() {
        T value{};
        read(value);
        return value;
    }

    /// The last value of the message.
    template <typename T>
    [[nodiscard]] T last() {
        T value = next<T>();
        expect(bytes_.empty());
        return value;
    }

private:
    static void expect(bool sound) {
        if (!sound) refuse("the importer's reply is damaged");
    }

    void copyTo(void* place, std::size_t size) {
        expect(size <= bytes_.size());
        if (size > 0) std::memcpy(place, bytes_.data(), size);
        bytes_.remove_prefix(size);
    }

    template <typename T>
    void read(T& value) {
        if constexpr (isFlat<T>) {
            copyTo(&value, sizeof value);
        } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
            const auto number = next<std::uint8_t>();
            expect(number <= static_cast<std::uint8_t>(lastValue<T>));
            value = static_cast<T>(number);
        } else if constexpr (memberCount<T> > 0) {
            std::apply([&](auto&... members) { (read(members), ...); }, membersOf(value));
        } else {
            readList(value, next<std::uint64_t>());
        }
    }

    /// A list grows only as its bytes arrive, so a count alone can claim no memory.
    template <typename List>
    void readList(List& list, std::uint64_t count) {
        using Element = List::value_type;
        if constexpr (!requires { list.clear(); }) {
            expect(count == list.size());
            for (Element& element : list) read(element);
        } else if constexpr (isFlat<Element>) {
            expect(count <= bytes_.size() / sizeof(Element));
            list.resize(count);
            copyTo(list.data(), count * sizeof(Element));
        } else {
            for (std::uint64_t i = 0; i < count; ++i) read(list.emplace_back());
        }
    }

    std::string_view bytes_;
};

} // namespace rigscope::wire
