#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Each parser of our own as a function of bytes, for libFuzzer and for the mutation test.
namespace rigscope::test {

/// Gives the bytes to one of "gltf", "iqm", "bvh", "fbx", "collada", "reply" and "workspace", and puts what it accepts
/// to use. Returns whether it accepted them.
bool fuzz(std::string_view target, std::string_view bytes);

struct FuzzSeed {
    std::string target;
    std::string bytes;
};

/// Sound inputs for every target.
[[nodiscard]] std::vector<FuzzSeed> fuzzSeeds();

} // namespace rigscope::test
