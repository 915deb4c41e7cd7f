uniform mat4 uWorldToClip;
uniform vec4 uPatch; // The least x and z, then the greatest.
uniform vec3 uCenter;

out vec3 vWorld;

void main() {
    vec2 corner = mix(uPatch.xy, uPatch.zw, vec2(gl_VertexID >> 1, gl_VertexID & 1));
    vWorld = vec3(corner.x, uCenter.y, corner.y);
    gl_Position = uWorldToClip * vec4(vWorld, 1);
}
