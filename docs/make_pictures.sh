#!/usr/bin/env bash
# Takes the screenshots in docs/images from the sample. Needs xdotool, ImageMagick and a release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
[[ ${1-} == --on-display ]] || SCREEN=1366x768 exec cmake/with_display.sh docs/make_pictures.sh --on-display

home=$(mktemp -d)
export XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_RUNTIME_DIR=$home
build/release/bin/rigscope &
trap 'kill $!; rm -rf "$home"' EXIT
sleep 3
xdotool search --name 'mannequin.glb' windowfocus

press() { xdotool key --delay 60 "$@" && sleep 1; }
go_to_frame() { press Home && xdotool key --delay 30 --repeat "$1" Right && sleep 1; }
shoot() { xdotool mousemove 600 5 sleep 1 && import -window root -strip "docs/images/$1.png"; }

mkdir -p docs/images
press Down Down s
go_to_frame 8
xdotool mousemove 150 556 click 1
shoot preview

xdotool mousemove 120 155 click 1
press Escape
press s ctrl+2
xdotool mousemove 1075 160 click 1
go_to_frame 35
shoot blend

press ctrl+z alt+h m
go_to_frame 26
shoot compare

press alt+h a
press Down
go_to_frame 3
shoot attach

press alt+h r
sleep 2
go_to_frame 8
xdotool mousemove 994 80 click 1
shoot retarget

xdotool mousemove 1177 117 click 1
shoot reference-pose

press alt+h a
press ctrl+5 Down
sleep 8
shoot crowd

press ctrl+1 Down shift+l
sleep 2
press shift+e
go_to_frame 8
shoot edits

kill $!
rm -rf "${home:?}"/*
mkdir "$home/rigscope"
printf '[check]\nengines=raylib, threejs, babylon, godot, unity\n' >"$home/rigscope/rigscope.conf"
build/release/bin/rigscope build/release/sample/{mannequin,right_first_clips}.glb &
sleep 3
xdotool search --name 'mannequin.glb' windowfocus
xdotool mousemove 996 94 click 1
press v
xdotool mousemove 120 712 click 1
shoot engines

xdotool mousemove 1045 752 click 1
sleep 2
shoot fixing

kill $!
rm -rf "${home:?}"/*
program=$PWD/build/release/bin/rigscope
cp build/release/sample/mannequin.glb "$home"
"$program" export "$home/mannequin.glb" --mirror -o "$home/older.glb"
echo '{"format": "rigscope-workspace", "version": 3, "character": "mannequin.glb", "engines": ["godot"],
       "clip": {"file": "mannequin.glb", "name": "Wave"}, "review": {"older_version": "older.glb"}}' >"$home/mannequin.rigscope"
"$program" "$home/mannequin.rigscope" &
sleep 3
xdotool search --name mannequin windowfocus
press ctrl+7
go_to_frame 30
xdotool mousemove 1165 68 click 1
shoot review

for lighting in studio daylight sunset flat; do
    "$program" render "$home/mannequin.glb" --clip Walk --lighting $lighting --show-environment --size 300x400 -o "$home/$lighting.png"
done
convert "$home"/{studio,daylight,sunset,flat}.png +append -strip docs/images/lighting.png

film=(--clip Walk --size 340x380 --fps 20)
"$program" render "$home/mannequin.glb" "${film[@]}" --sequence -o "$home/source.png"
"$program" render build/release/sample/brute.glb --retarget "$home/mannequin.glb" "${film[@]}" --sequence -o "$home/target.png"
for frame in "$home"/source_*.png; do convert "$frame" "${frame/source_/target_}" +append +repage "$frame"; done
convert -delay 5 "$home"/source_*.png +dither +remap -layers optimize docs/images/retarget.gif

"$program" render "$home/mannequin.glb" --clip Jump --sheet --frames 6 --size 1200x340 \
    -o docs/images/sheet.png
