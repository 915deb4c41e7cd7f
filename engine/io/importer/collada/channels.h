#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Collada's animation channels, as the document has them. All views point into that document.
namespace rigscope::collada {

/// Its name, or else its id.
[[nodiscard]] std::string titleOf(const pugi::xml_node& element);

[[nodiscard]] std::vector<std::string_view> wordsOf(const pugi::xml_node& element);
[[nodiscard]] std::vector<double> numbersOf(const pugi::xml_node& element);

/// Takes a decimal comma too. Refuses what is no finite number.
[[nodiscard]] double numberOf(std::string_view word);

/// The elements that have an id.
class Index {
public:
    explicit Index(const pugi::xml_node& root);

    /// Takes "id" or "#id". Gives a null element if there is none.
    [[nodiscard]] pugi::xml_node operator[](std::string_view id) const;

    /// The source that an input of `owner` refers to.
    [[nodiscard]] pugi::xml_node input(const pugi::xml_node& owner, const char* semantic) const;

private:
    std::map<std::string_view, pugi::xml_node> elements_;
};

struct Channel {
    /// Refuses one whose keys make no sense.
    Channel(const pugi::xml_node& element, const Index& index);

    /// Overwrites its own part of the target's numbers.
    void apply(double time, std::span<double> numbers) const;

    [[nodiscard]] bool moves() const;

    // The target "hip/turn.ANGLE" has the id "hip", the sid "turn", and the first number 3.
    std::string_view id;
    std::string_view sid;
    std::size_t firstNumber = 0;

    std::vector<double> times;
    std::vector<double> values;
    std::size_t width = 1;
    std::vector<bool> holds; ///< For each key, whether its value stays until the next.
    bool isCurved = false;
};

} // namespace rigscope::collada
