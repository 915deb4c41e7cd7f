#define VARYING in
#include "mesh_varyings.glsl"
#include "maps.glsl"
#include "shadow.glsl"
#include "lighting.glsl"
#include "output.glsl"
#include "surface.glsl"
#ifdef REFLECTIONS
#include "reflections.glsl"
#endif
#ifdef TOON
#include "toon.glsl"
#endif

uniform vec4 uTint;
uniform float uHasUvs;
uniform vec4 uInfluenceColors[6];
uniform vec4 uRamp[5];
uniform float uGreysZero;
uniform int uShownFactor; // Roughness, metallic, occlusion or alpha.
uniform float uIsOpaque;
uniform float uAlphaCutoff;
uniform float uLeastAlpha; // 1 unless the material is blended.

vec3 litColor(vec3 albedo, vec3 normal, vec3 toEye) {
    vec3 values = factors();
    Surface surface = Surface(albedo, values.y, values.x, mappedNormal(normal), toEye);
    float keyLight = 1.0;
#ifdef SHADOWS
    keyLight = lightAt(vWorld + normal * 3.0 * uShadowTexel.y, 1.0);
#endif
#ifdef REFLECTIONS
    return uExposure * reflectedLight(surface, normal, keyLight, values.z);
#else
    return uExposure * (studioLight(surface, keyLight, values.z) + emission());
#endif
}

// Red grows with u and green with v, under a checker that shows stretch and seams.
vec3 uvColor() {
    vec2 cell = floor(vShownUv * 16.0);
    vec3 ramp = vec3(0.2 + 0.8 * fract(vShownUv), 0.55);
    return mix(uInfluenceColors[0].rgb, ramp * (0.72 + 0.28 * mod(cell.x + cell.y, 2.0)), uHasUvs);
}

// On a heat map, nothing at all is slate.
vec3 heatRamp(float value) {
    float place = clamp(value, 0.0, 0.9999) * 4.0;
    vec3 ramp = mix(uRamp[int(place)].rgb, uRamp[int(place) + 1].rgb, fract(place));
    return mix(ramp, vec3(0.33, 0.36, 0.44), uGreysZero * (1.0 - smoothstep(0.0, 0.02, value)));
}

void shade(vec4 color, float alpha) {
    vec3 normal = surfaceNormal();
    vec3 toEye = direction(uEye.xyz - vWorld * uEye.w);
    float facing = abs(dot(normal, toEye));
    float form = 0.5 + 0.35 * facing + 0.2 * dot(normal, uToLights[0]);
    vec3 srgb;
#if defined(GHOST)
    srgb = uTint.rgb * (0.7 + 0.3 * dot(normal, uToLights[0]));
    alpha = uTint.a * (1.5 - 0.9 * facing);
#elif defined(HEAT)
    srgb = heatRamp(vPaint) * form;
    alpha = 1.0;
#elif defined(SHOW_NORMALS)
    srgb = mappedNormal(normal) * 0.5 + 0.5;
#elif defined(SHOW_UVS)
    srgb = uvColor() * mix(form, 1.0, 0.6 * uHasUvs);
#elif defined(SHOW_INFLUENCES)
    srgb = uInfluenceColors[min(int(vInfluences + 0.5), 5)].rgb * mix(form, 1.0, 0.4);
#elif defined(SHOW_FACTOR)
    srgb = vec3(vec4(factors(), max(color.a, uIsOpaque))[uShownFactor]);
#elif defined(UNLIT)
    srgb = toSrgb(color.rgb);
#elif defined(TOON)
    srgb = toSrgb(uExposure * toonColor(color.rgb, mappedNormal(normal), toEye));
#elif defined(HIGHLIGHT)
    srgb = toSrgb(toneMap(litColor(color.rgb, normal, toEye)));
#else
    writeLight(litColor(color.rgb, normal, toEye), alpha);
    return;
#endif
#ifdef HIGHLIGHT
    srgb = mix(srgb, uTint.rgb, vPaint * max(uTint.a, 1.0 - smoothstep(0.3, 0.65, facing)));
#endif
    writeSrgb(srgb, alpha);
}

void main() {
    vec4 color = baseColor();
#ifdef ALPHA_TO_COVERAGE
    // From clear to solid within one pixel, around the cutoff.
    float alpha = clamp((color.a - uAlphaCutoff + 1e-4) / max(fwidth(color.a), 1e-4) + 0.5, 0.0, 1.0);
#else
    float alpha = max(color.a, uLeastAlpha);
#endif

#if defined(PLAIN)
    writeSrgb(uTint.rgb, uTint.a);
#elif defined(LIT_VERTICES)
    writeSrgb(vColor.rgb, 1.0);
#else
    shade(color, alpha);
#endif

    // Last, since derivatives are undefined beside a fragment that has been discarded.
#if defined(ALPHA_MASK) && !defined(ALPHA_TO_COVERAGE)
    if (color.a < uAlphaCutoff) discard;
#endif
}
