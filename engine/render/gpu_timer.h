#pragma once

#include "engine/render/gl.h"

#include <array>
#include <optional>

namespace rigscope {

/// Times frames with timer queries, and never waits for one.
class GpuTimer {
public:
    /// Measures the commands from its construction to its destruction.
    class Span {
    public:
        explicit Span(GpuTimer& timer);
        Span(const Span&) = delete;
        Span& operator=(const Span&) = delete;
        ~Span();

    private:
        bool runs_;
    };

    /// Of the latest frame that the driver has finished.
    [[nodiscard]] std::optional<double> milliseconds();

private:
    std::array<gl::Object<gl::Kind::query>, 4> queries_;
    std::size_t started_ = 0;
    std::size_t read_ = 0;
    std::optional<double> latest_;
};

} // namespace rigscope
