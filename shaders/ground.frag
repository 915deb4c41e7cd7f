#include "shadow.glsl"

#include "output.glsl"

in vec3 vWorld;

uniform vec3 uCenter;
uniform float uRadius;
uniform float uCell;
uniform vec2 uScroll;
uniform vec4 uGroundColor;
uniform vec4 uLineColor;
uniform vec4 uBackground;

// The ground looks the same on both kinds of target: as if it were blended in sRGB.
void writeGround(vec4 color) {
#if defined(LINEAR_TARGET) && defined(SHADOWS)
    writeSrgb(color.rgb, 1.0 - pow(1.0 - color.a, 2.0));
#elif defined(LINEAR_TARGET)
    vec3 background = toLinear(uBackground.rgb);
    vec3 change = toLinear(mix(uBackground.rgb, color.rgb, color.a)) - background;
    writeSrgb(toSrgb(background + change / max(color.a, 1e-4)), color.a);
#else
    writeSrgb(color.rgb, color.a);
#endif
}

// How much of the pixel a line covers. Lines fade out before they get too dense to draw.
float gridLines(vec2 cells, vec2 cellsPerPixel) {
    vec2 covered = max(1.0 - abs(fract(cells + 0.5) - 0.5) / cellsPerPixel, 0.0) * max(1.0 - 4.0 * cellsPerPixel, 0.0);
    return max(covered.x, covered.y);
}

void main() {
    vec2 offset = (vWorld.xz - uCenter.xz) / uRadius;
    float fade = max(1.0 - dot(offset, offset), 0.0);
#ifdef SHADOWS
    writeGround(vec4(0.03, 0.035, 0.05, 0.5 * fade * (1.0 - lightAt(vWorld, 2.0))));
#else
    vec2 cells = (vWorld.xz + uScroll) / uCell;
    vec2 cellsPerPixel = fwidth(cells);
    float lines = max(gridLines(cells, cellsPerPixel), 0.4 * gridLines(cells * 5.0, cellsPerPixel * 5.0));
    writeGround(mix(uGroundColor, uLineColor, lines) * vec4(1, 1, 1, 0.8 * fade * fade));
#endif
}
