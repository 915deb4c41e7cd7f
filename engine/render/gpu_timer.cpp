#include "engine/render/gpu_timer.h"

namespace rigscope {

GpuTimer::Span::Span(GpuTimer& timer) : runs_(timer.started_ - timer.read_ < timer.queries_.size()) {
    if (runs_) glBeginQuery(GL_TIME_ELAPSED, timer.queries_[timer.started_++ % timer.queries_.size()].name());
}

GpuTimer::Span::~Span() {
    if (runs_) glEndQuery(GL_TIME_ELAPSED);
}

std::optional<double> GpuTimer::milliseconds() {
    for (; read_ < started_; ++read_) {
        const GLuint query = queries_[read_ % queries_.size()].name();
        GLuint64 value = 0;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT_AVAILABLE, &value);
        if (value == 0) break;
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
        latest_ = static_cast<double>(value) / 1e6;
    }
    return latest_;
}

} // namespace rigscope
