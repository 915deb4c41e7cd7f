#!/usr/bin/env bash
# Packs the program with its libraries into build/packages/rigscope-VERSION-linux-ARCH.tar.gz, which runs from wherever
# it is unpacked. Needs Debian 12, patchelf and a finished release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
build=$PWD/build/release
name=rigscope-$("$build/bin/rigscope" --version | awk '{ print $NF }')-linux-$(uname -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree=$scratch/$name

cmake --install "$build" --prefix "$tree" --component program --strip >/dev/null
printf '[Paths]\nPrefix=..\nPlugins=lib/plugins\n' >"$tree/bin/qt.conf"
mkdir "$tree/lib" "$tree/share/doc/libraries"

# Copies a file from the system to that place in the tree, with the copyright notice of its package.
bundle() {
    local package
    install -D -m 644 "$1" "$tree/$2"
    package=$(dpkg-query --search "*/$(basename "$(readlink -f "$1")")" | head -n 1 | cut -d : -f 1)
    cp "/usr/share/doc/$package/copyright" "$tree/share/doc/libraries/$package"
}

plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
for plugin in "$plugins"/{platforms/libqxcb.so,xcbglintegrations/*,platforminputcontexts/libcompose*,imageformats/libqsvg.so}; do
    bundle "$plugin" "lib/plugins/${plugin#"$plugins"/}"
done

# The graphics driver is the system's, and so must be all that it loads. Fonts are found by the system's rules.
from_system='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s|z|expat|GL|GLX|EGL|OpenGL|GLdispatch|X11|X11-xcb'
from_system+='|Xau|Xdmcp|xcb|xcb-(glx|shm|sync|xfixes|randr)|fontconfig|freetype))\.so'
programs=("$tree/bin/rigscope" "$tree/libexec/rigscope/rigscope-import")
find "${programs[@]}" "$tree/lib" -type f -exec ldd {} + | awk '/=>/ { print $1, $3 }' | sort -u | grep -vE "$from_system" |
    while read -r library file; do bundle "$file" "lib/$library"; done

find "${programs[@]}" "$tree/lib" -type f | while read -r file; do
    patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "${file%/*}" "$tree/lib")" "$file"
done
mkdir -p build/packages
tar -C "$scratch" -czf "build/packages/$name.tar.gz" "$name"
echo "build/packages/$name.tar.gz"
