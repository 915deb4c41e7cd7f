#include "frame_data.glsl"

uniform mat4 uWorldToClip;
uniform int uBodySlot;
uniform vec3 uBodyCenter;
uniform vec2 uBlob; // Its radius, and the height of the ground.

out vec2 vOffset;

void main() {
    mat3x4 placement = rowsAt(record());
    vec3 body = vec4(vec4(uBodyCenter, 1) * rowsAt(record() + uPaletteInRecord + 3 * uBodySlot), 1) * placement;
    vOffset = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    vec2 corner = body.xz + vOffset * uBlob.x * length(placement[1].xyz);
    gl_Position = uWorldToClip * vec4(corner.x, uBlob.y, corner.y, 1);
}
