// Takes the linear target to sRGB sample by sample, so that the edges of bright things stay smooth. For FOR_REFRACTION,
// it gives the light that would look like it.

#include "color.glsl"

#if SAMPLES > 1
#define PICTURE sampler2DMS
#else
#define PICTURE sampler2D
#endif

uniform PICTURE uLight;
uniform PICTURE uMapped;
uniform PICTURE uDepth;

out vec4 fragColor;

vec3 lightThatShowsAs(vec3 color) {
#if defined(AGX) || defined(NO_TONE_MAPPING)
    return color;
#else
    float least = clamp(min(color.r, color.g), 0.0, min(color.b, 0.04));
    return color + 0.4 * sqrt(least) - least;
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(0);
    float farthest = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 stored = texelFetch(uLight, pixel, i);
        vec4 straight = max(vec4(stored.rgb, texelFetch(uMapped, pixel, i).r), 0.0) / max(stored.a, 1e-4);
        float mapped = min(straight.a, 1.0);
#ifdef FOR_REFRACTION
        vec3 color = mix(lightThatShowsAs(straight.rgb), straight.rgb, mapped);
#else
        vec3 color = toSrgb(mix(min(straight.rgb, 1.0), toneMap(straight.rgb), mapped));
#endif
        sum += vec4(color, 1) * stored.a;
        farthest = max(farthest, texelFetch(uDepth, pixel, i).r);
    }
    fragColor = sum / float(SAMPLES);
    gl_FragDepth = farthest;
}
