#!/usr/bin/env bash
# Compiles the whole engine for Windows with Debian's MinGW, and runs the tests that need no further libraries under
# Wine. Arguments go to ctest. Needs micromamba, which fetches the Windows builds of ICU, libdeflate and libwebp.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

# shellcheck source=cmake/packages.sh
source cmake/packages.sh
install_missing "${build_packages[@]}" g++-mingw-w64-x86-64-posix clang-19 lld-19 llvm wine wine64

build=$PWD/build/windows
[[ -d $build/libraries ]] || micromamba create --yes --quiet --prefix "$build/libraries" --platform win-64 --no-deps \
    --override-channels --channel conda-forge icu libdeflate libwebp-base
cmake -S tests/windows -B "$build" -G Ninja
cmake --build "$build" --parallel "$(nproc)"

export WINEPREFIX=$build/wine WINEPATH=$build/libraries/Library/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine's services outlive the program that starts them, and would hold its output open.
wineboot --init >/dev/null 2>&1
winecfg -v win10 >/dev/null 2>&1
ctest --test-dir "$build" --output-on-failure --parallel "$(nproc)" "$@"
