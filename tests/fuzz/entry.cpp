#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
    rigscope::test::fuzz(RIGSCOPE_FUZZ_TARGET, {reinterpret_cast<const char*>(data), size});
    return 0;
}
