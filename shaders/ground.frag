#include "shadow.glsl"

in vec3 vWorld;
out vec4 fragColor;

uniform vec3 uCenter;
uniform float uRadius;
uniform float uCell;
uniform vec2 uScroll;
uniform vec4 uGroundColor;
uniform vec4 uLineColor;

// How much of the pixel a line covers. Lines fade out before they get too dense to draw.
float gridLines(vec2 cells, vec2 cellsPerPixel) {
    vec2 covered = max(1.0 - abs(fract(cells + 0.5) - 0.5) / cellsPerPixel, 0.0) * max(1.0 - 4.0 * cellsPerPixel, 0.0);
    return max(covered.x, covered.y);
}

void main() {
    vec2 offset = (vWorld.xz - uCenter.xz) / uRadius;
    float fade = max(1.0 - dot(offset, offset), 0.0);
#ifdef SHADOWS
    fragColor = vec4(0.03, 0.035, 0.05, 0.5 * fade * (1.0 - lightAt(vWorld, 2.0)));
#else
    vec2 cells = (vWorld.xz + uScroll) / uCell;
    vec2 cellsPerPixel = fwidth(cells);
    float lines = max(gridLines(cells, cellsPerPixel), 0.4 * gridLines(cells * 5.0, cellsPerPixel * 5.0));
    fragColor = mix(uGroundColor, uLineColor, lines) * vec4(1, 1, 1, 0.8 * fade * fade);
#endif
}
