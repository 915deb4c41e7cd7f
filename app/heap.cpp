#include "app/heap.h"

#include <cstdlib>
#include <memory>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace rigscope {

void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void expectAllocations([[maybe_unused]] int mebibytes) {
#ifdef __GLIBC__
    // The largest block that glibc can be told to take from the heap is 32 MiB.
    constexpr int blockMebibytes = 30;
    constexpr std::size_t bytes = std::size_t{blockMebibytes} << 20;
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    // The advice stays with these addresses once they are free again.
    std::vector<std::unique_ptr<void, void (*)(void*)>> blocks;
    for (int taken = 0; taken < mebibytes; taken += blockMebibytes) {
        void* start = blocks.emplace_back(std::malloc(bytes), std::free).get();
        if (std::size_t room = bytes; start && std::align(sysconf(_SC_PAGESIZE), 1, start, room))
            madvise(start, room, MADV_HUGEPAGE);
    }
#endif
}

} // namespace rigscope
