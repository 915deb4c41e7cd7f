// A target takes either sRGB, or linear light along with how much of it is to be tone mapped later.

#include "color.glsl"

layout(location = 0) out vec4 fragColor;

#ifdef LINEAR_TARGET

layout(location = 1) out vec4 fragMapped;

void writeLight(vec3 light, float alpha) {
    fragColor = vec4(min(light, 6e4), alpha); // About the most that half floats hold.
    fragMapped = vec4(1, 0, 0, alpha);
}

void writeSrgb(vec3 color, float alpha) {
    fragColor = vec4(toLinear(min(color, 1.0)), alpha);
    fragMapped = vec4(0, 0, 0, alpha);
}

#else

void writeLight(vec3 light, float alpha) {
    fragColor = vec4(toSrgb(toneMap(light)), alpha);
}

void writeSrgb(vec3 color, float alpha) {
    fragColor = vec4(color, alpha);
}

#endif
