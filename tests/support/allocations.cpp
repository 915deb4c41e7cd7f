#include "tests/support/allocations.h"

#include <cstdlib>
#include <new>

namespace {

thread_local int allocationCount = 0;

} // namespace

int rigscope::test::allocationsIn(const std::function<void()>& work) {
    const int before = allocationCount;
    work();
    return allocationCount - before;
}

// Not inlined, or the compiler would see malloc paired with delete.

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    ++allocationCount;
    return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
