#include "engine/core/bone_names.h"

#include "engine/core/text.h"

#include <algorithm>
#include <array>

namespace rigscope {
namespace {

struct Token {
    std::size_t start = 0;
    std::string word; ///< Lower case.
};

bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
bool isLower(char c) {
    return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}
bool isSeparator(char c) {
    return !isUpper(c) && !isLower(c) && !isDigit(c);
}

std::size_t namespaceLength(std::string_view name) {
    const std::size_t mark = name.find_last_of(":|");
    if (mark != std::string_view::npos && mark + 1 < name.size()) return mark + 1;
    // Exporters that drop the colon leave Mixamo's namespace run into the name.
    constexpr std::string_view mixamo = "mixamorig";
    if (!lowerCase(name).starts_with(mixamo)) return 0;
    const std::size_t end = name.find_first_not_of("0123456789", mixamo.size());
    return end == std::string_view::npos ? 0 : end;
}

bool startsWord(std::string_view name, std::size_t at) {
    const char before = name[at - 1];
    if (isDigit(before) != isDigit(name[at])) return true;
    return isUpper(name[at]) && (isLower(before) || (at + 1 < name.size() && isLower(name[at + 1])));
}

/// "lefthand" and "handl" have lost their separators. Splitting only beside a body part spares "leftover" and "ball".
std::size_t hiddenBoundary(std::string_view word) {
    static constexpr auto parts =
        std::to_array<std::string_view>({"arm", "hand", "leg", "foot", "toe", "toes", "thigh", "calf", "shin", "wrist",
                                         "shoulder", "clavicle", "slot", "eye", "knee", "elbow", "thumb", "finger"});
    for (const std::string_view side : {"left", "right", "l", "r"})
        for (const std::string_view part : parts) {
            if (word.starts_with(side) && word.find(part, side.size()) != std::string_view::npos &&
                (side.size() > 1 || word.substr(1) == part))
                return side.size();
            if (word.ends_with(side) && word.substr(0, word.size() - side.size()).ends_with(part))
                return word.size() - side.size();
        }
    // Japanese rigs put the side first, with no separator.
    constexpr std::size_t kanjiBytes = 3;
    return word.size() > kanjiBytes && (word.starts_with("左") || word.starts_with("右")) ? kanjiBytes : 0;
}

std::vector<Token> tokenize(std::string_view name) {
    std::vector<Token> tokens;
    for (std::size_t start = namespaceLength(name); start < name.size();) {
        if (isSeparator(name[start])) {
            ++start;
            continue;
        }
        std::size_t end = start + 1;
        while (end < name.size() && !isSeparator(name[end]) && !startsWord(name, end)) ++end;
        const std::string word = lowerCase(name.substr(start, end - start));
        const std::size_t split = hiddenBoundary(word);
        if (split > 0) tokens.push_back({start, word.substr(0, split)});
        tokens.push_back({start + split, word.substr(split)});
        start = end;
    }
    return tokens;
}

struct SideWord {
    std::string_view word;
    std::string_view opposite;
    Side side;
};

/// Whole words come first: in "LeftLeg_R" the letter means something else.
constexpr std::array sideWords = {SideWord{"left", "right", Side::left}, SideWord{"right", "left", Side::right},
                                  SideWord{"左", "右", Side::left},      SideWord{"右", "左", Side::right},
                                  SideWord{"l", "r", Side::left},        SideWord{"r", "l", Side::right}};

struct SideMark {
    std::size_t token = 0;
    SideWord word;
};

std::optional<SideMark> findSide(const std::vector<Token>& tokens) {
    // "L1" to "L5" are vertebrae.
    if (tokens.size() == 2 && tokens[1].start == tokens[0].start + 1 && isDigit(tokens[1].word[0])) return {};
    for (const bool wholeWords : {true, false})
        for (std::size_t token = tokens.size(); token-- > 0;)
            for (const SideWord& side : sideWords)
                if ((side.word.size() > 1) == wholeWords && tokens[token].word == side.word)
                    return SideMark{token, side};
    return {};
}

} // namespace

std::string BoneName::stem() const {
    std::string joined;
    for (const std::string& word : words) joined += word;
    return joined;
}

BoneName parseBoneName(std::string_view name) {
    std::vector<Token> tokens = tokenize(name);
    const std::optional<SideMark> mark = findSide(tokens);
    BoneName parsed{mark ? mark->word.side : Side::none};
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (!mark || i != mark->token) parsed.words.push_back(std::move(tokens[i].word));
    return parsed;
}

Side sideOf(std::string_view name) {
    return parseBoneName(name).side;
}

bool areOpposite(Side a, Side b) {
    return a != Side::none && b != Side::none && a != b;
}

bool areTwins(std::string_view a, std::string_view b) {
    const BoneName first = parseBoneName(a);
    const BoneName second = parseBoneName(b);
    return areOpposite(first.side, second.side) && first.stem() == second.stem();
}

std::optional<std::string> mirroredName(std::string_view name) {
    const std::vector<Token> tokens = tokenize(name);
    const std::optional<SideMark> mark = findSide(tokens);
    if (!mark) return {};
    const std::size_t start = tokens[mark->token].start;
    const std::string_view written = name.substr(start, mark->word.word.size());
    std::string opposite(mark->word.opposite);
    for (std::size_t i = 0; i < opposite.size(); ++i)
        if (isUpper(i == 0 ? written.front() : written.back()))
            opposite[i] = static_cast<char>(opposite[i] - 'a' + 'A');
    return std::string(name).replace(start, written.size(), opposite);
}

std::string looseName(std::string_view name) {
    std::string loose = lowerCase(name.substr(namespaceLength(name)));
    std::erase_if(loose, isSeparator);
    return loose;
}

bool isEndBoneName(std::string_view name) {
    const std::vector<std::string> words = parseBoneName(name).words;
    return words.size() > 1 && (words.back() == "end" || words.back() == "nub");
}

bool isControlBoneName(std::string_view name) {
    constexpr std::array<std::string_view, 9> words = {"ik",      "fk",  "pole",       "target", "ctrl",
                                                       "control", "mch", "controller", "ctl"};
    const std::vector<std::string> own = parseBoneName(name).words;
    return std::ranges::find_first_of(own, words) != own.end();
}

std::string_view withoutNamespace(std::string_view name) {
    return name.substr(namespaceLength(name));
}

} // namespace rigscope
