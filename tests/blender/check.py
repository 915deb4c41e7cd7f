"""Presses the add-on's button inside Blender. The last argument is the rigscope program."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import addon_utils
import bpy

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[2] / "blender"))
addon = addon_utils.enable("rigscope_preview", default_set=True)
preferences = bpy.context.preferences.addons["rigscope_preview"].preferences


def bone_names(file):
    printed = subprocess.run([sys.argv[-1], "info", str(file), "--json"], check=True, capture_output=True).stdout
    return json.loads(printed)["skins"][0]["joints"]


def add_skinned_cube():
    cube = bpy.data.objects["Cube"]
    bpy.ops.object.armature_add()
    cube.select_set(True)
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    return bpy.context.object.data.bones[0]


with tempfile.TemporaryDirectory(suffix=" é") as name:
    folder = Path(name)
    bone = add_skinned_cube()
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "hero.blend"))
    file = folder / "hero.preview.glb"

    preferences.program = str(folder / "window")
    try:
        bpy.ops.rigscope.preview()
        sys.exit("a missing program was not reported")
    except RuntimeError as error:
        assert "There is no program" in str(error) and not file.exists()

    # It stands in for the window, and stays open as that does.
    (folder / "window").write_text('#!/bin/sh\necho "$1" >>"$0.log"\nwhile [ -e "$0.open" ]; do sleep 0.1; done\n')
    (folder / "window").chmod(0o755)
    (folder / "window.open").touch()
    for bone.name in ("hips", "pelvis"):
        assert bpy.ops.rigscope.preview() == {"FINISHED"}
        assert bone_names(file) == [bone.name]
    (folder / "window.open").unlink()
    addon.windows[file].wait()
    assert (folder / "window.log").read_text().splitlines() == [str(file)]

    bpy.ops.rigscope.preview()
    addon.windows[file].wait()
    assert (folder / "window.log").read_text().splitlines() == [str(file)] * 2
    assert not list(folder.glob(".rigscope-*"))
