#pragma once

#include <string>
#include <vector>

namespace rigscope {

/// The instruction sets for which the tuned path is built and which this processor has, the best first.
[[nodiscard]] std::vector<std::string> simdTargets();

/// Makes all crowds use one of those, for tests and benchmarks; any other name restores the best. No crowd may be
/// updating meanwhile.
void useSimdTarget(const std::string& name);

} // namespace rigscope
