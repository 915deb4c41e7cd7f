# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that the project needs, for ./run and .ci/run.

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins qt6-svg-dev fonts-dejavu-core
    libimgui-dev libglm-dev libepoxy-dev libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libdraco-dev libmeshoptimizer-dev libstb-dev libwebp-dev libdeflate-dev libassimp-dev
    libpugixml-dev libicu-dev libopenexr-dev libhwy-dev libtbb-dev liburiparser-dev
    nlohmann-json3-dev libcli11-dev libfmt-dev libexpected-dev
)
test_packages=(xvfb python3 python3-numpy ffmpeg desktop-file-utils dpkg-dev file)
lint_packages=(clang-format clang-19 libclang-rt-19-dev clang-tidy-22 shellcheck git flake8 mypy g++-mingw-w64-x86-64-posix)

# Other releases, and Debian's relatives, have other names for some of these.
is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

install_missing() {
    is_debian_12 || return 0
    local package installed missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || echo "The package lists could not all be updated." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}
