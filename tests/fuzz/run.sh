#!/usr/bin/env bash
# Builds the fuzzers and runs each in turn. Inputs that find a fault are left in build/fuzz/findings.
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]    Needs clang-19, libclang-rt-19-dev and a release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."
seconds=${1-300}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(gltf iqm bvh fbx collada reply workspace)

cmake --build build/release --target rigscope-make-fixtures
cmake -S tests/fuzz -B build/fuzz -G Ninja -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19
cmake --build build/fuzz --parallel "$(nproc)"
build/release/bin/rigscope-make-fixtures seeds build/fuzz/inputs
mkdir -p build/fuzz/findings
for target in "${targets[@]}"; do
    # The memory limit is above what limits.h lets a file ask for.
    "build/fuzz/fuzz-$target" "build/fuzz/inputs/$target" -max_total_time="$seconds" -timeout=60 -rss_limit_mb=10000 \
        -artifact_prefix="build/fuzz/findings/$target-" -print_final_stats=1
done
