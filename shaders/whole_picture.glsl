// One triangle that covers the picture, behind everything else.

out vec2 vClip;

void main() {
    vClip = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(vClip, 1, 1);
}
