#pragma once

#include "engine/io/refusal.h"

#include <optional>

namespace rigscope::bvh {

/// A BVH file's text, word by word. Braces and colons are words of their own, and comments count as blanks.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// Empty at the end.
    [[nodiscard]] std::string_view peek();
    std::string_view next();
    /// Takes the next word if it is that one, which is given in lower case.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);

    /// What is left of the line, up to a brace. A name may hold blanks and colons.
    [[nodiscard]] std::string_view restOfName();
    /// Takes a decimal comma too. A NaN or an infinity, however it is spelled, gives NaN.
    [[nodiscard]] double number();
    [[nodiscard]] bool isAtNumber();
    /// Whether another word follows on this line.
    [[nodiscard]] bool lineGoesOn();
    /// Of the next word, from 1.
    [[nodiscard]] std::size_t line();

    /// Refuses the next word, which should have been `wanted`.
    [[noreturn]] void refuseNext(std::string_view wanted);

private:
    void skipBlanks(bool acrossLines);

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

} // namespace rigscope::bvh
