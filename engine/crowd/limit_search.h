#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rigscope {

/// Finds the largest count that holds a frame rate: it doubles the count until that fails, then closes in to 3%.
class LimitSearch {
public:
    /// Milliseconds for one frame, and for its parts.
    struct Times {
        double frame = 0;
        double poses = 0;
        double upload = 0;
        double drawing = 0;
    };

    /// The median frame of one count.
    struct Sample {
        std::size_t count;
        Times times;
    };

    LimitSearch(int framesPerSecond, std::size_t most) : framesPerSecond_(framesPerSecond), most_(most) {}

    /// Call it for each frame of count() members, until it isDone().
    void addFrame(const Times& times);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool isDone() const { return isDone_; }
    [[nodiscard]] int framesPerSecond() const { return framesPerSecond_; }
    [[nodiscard]] bool holds(const Times& times) const;

    /// The largest count that held so far; 0 if none did.
    [[nodiscard]] std::size_t limit() const { return held_; }

    /// Ordered by count.
    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

    /// A header, and a line for each sample.
    [[nodiscard]] std::string csv() const;

private:
    void judge(const Times& median);

    int framesPerSecond_;
    std::size_t most_;
    std::size_t count_ = 1;
    std::size_t held_ = 0;
    std::size_t failed_ = 0;
    bool isDone_ = false;
    std::vector<Times> frames_;
    std::vector<Sample> samples_;
};

} // namespace rigscope
