#!/usr/bin/env bash
# Runs the archive in a minimal Debian root that has a graphics driver, a font and an X server, and no Qt.
# Usage: tests/install/check_archive.sh ARCHIVE    Needs root, mmdebstrap and bubblewrap.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root
source=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")

shopt -s nullglob
mmdebstrap --quiet --variant=essential \
    --include=libegl1,libgl1,libopengl0,libgl1-mesa-dri,libfontconfig1,fonts-dejavu-core,xvfb,xdotool \
    bookworm "$root" /etc/apt/sources.lis[t] /etc/apt/sources.list.d/debian.source[s]
[[ -z $(find "$root" -name 'libQt*') ]]
mkdir "$root/my tools"
tar -C "$root/my tools" --strip-components 1 -xzf "$1"
cp "$source/build/release/sample/mannequin.glb" "$source/cmake/with_display.sh" "$root"

cat >"$root/use.sh" <<'END'
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >prop.obj
rigscope render mannequin.glb --attach hand.r=prop.obj --size 64x64 -o picture.png
test -s picture.png
rigscope mannequin.glb &
timeout 30 xdotool search --sync --name 'mannequin.glb'
sleep 2
kill $!
END
bwrap --bind "$root" / --dev /dev --proc /proc --clearenv --setenv PATH "/my tools/bin:/usr/bin" --setenv LANG C.UTF-8 \
    --chdir / ./with_display.sh bash -e use.sh
echo "The archive imports, renders and opens its window"
