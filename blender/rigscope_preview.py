"""A Blender add-on with one button, which exports the scene to a file that Rigscope follows."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

bl_info = {
    "name": "Preview in Rigscope",
    "description": "Export the scene to a fixed file, which Rigscope shows and reloads",
    "blender": (3, 4, 0),
    "version": (1, 0, 0),
    "location": "3D Viewport > Sidebar > Rigscope",
    "category": "Import-Export",
}

windows: dict[Path, "subprocess.Popen[bytes]"] = {}


def preview_file() -> Path:
    """Beside the .blend file, so that a workspace can refer to it."""
    if not bpy.data.filepath:
        return Path(bpy.app.tempdir) / "untitled.preview.glb"
    return Path(bpy.data.filepath).with_suffix(".preview.glb")


def export_to(file: Path) -> None:
    """A failed export leaves the last good one in place."""
    with tempfile.TemporaryDirectory(prefix=".rigscope-", dir=file.parent) as folder:
        draft = Path(folder) / file.name
        bpy.ops.export_scene.gltf(filepath=str(draft), export_format="GLB", use_visible=True, export_extras=True)
        draft.replace(file)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    program: bpy.props.StringProperty(  # type: ignore[valid-type]
        name="Program", subtype="FILE_PATH", default="rigscope", description="Rigscope's path, or its name on the PATH"
    )

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")


class Preview(bpy.types.Operator):
    """Export the visible objects with their actions, and show them in Rigscope"""

    bl_idname = "rigscope.preview"
    bl_label = "Preview in Rigscope"

    def execute(self, context: Any) -> set[str]:
        asked = bpy.path.abspath(context.preferences.addons[__name__].preferences.program)
        program = shutil.which(asked)
        if program is None:
            self.report({"ERROR"}, f"There is no program '{asked}'. Set its path in the add-on's preferences")
            return {"CANCELLED"}
        file = preview_file()
        try:
            export_to(file)
            if file not in windows or windows[file].poll() is not None:
                windows[file] = subprocess.Popen([program, str(file)], start_new_session=True)
        except (OSError, RuntimeError) as error:
            self.report({"ERROR"}, f"{file} cannot be previewed: {error}")
            return {"CANCELLED"}
        self.report({"INFO"}, f"Exported {file.name}")
        return {"FINISHED"}


class Sidebar(bpy.types.Panel):
    bl_idname = "VIEW3D_PT_rigscope"
    bl_label = "Rigscope"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Rigscope"

    def draw(self, _context: Any) -> None:
        self.layout.operator(Preview.bl_idname, icon="PLAY")


register, unregister = bpy.utils.register_classes_factory((Preferences, Preview, Sidebar))
