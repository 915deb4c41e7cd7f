#define VARYING in
#include "mesh_varyings.glsl"
#include "shadow.glsl"
#include "lighting.glsl"

out vec4 fragColor;

uniform vec4 uTint;
uniform float uHasUvs;
uniform vec4 uInfluenceColors[6];
uniform vec4 uRamp[5];
uniform float uGreysZero;
uniform int uShownFactor; // Roughness, metallic, occlusion or alpha.
uniform float uIsOpaque;
uniform float uNormalScale;
uniform float uOcclusionStrength;
uniform float uAlphaCutoff;
uniform float uLeastAlpha; // 1 unless the material is blended.
uniform sampler2D uBaseColorMap;
uniform sampler2D uNormalMap;
uniform sampler2D uMetallicRoughnessMap;
uniform sampler2D uOcclusionMap;
uniform sampler2D uEmissiveMap;

vec4 baseColor() {
    vec4 color = uBaseColor;
#ifdef BASE_COLOR_MAP
    color *= texture(uBaseColorMap, vBaseColorUv);
#endif
#if defined(COLORS) || defined(CROWD)
    color *= vColor;
#endif
    return color;
}

#ifndef PLAIN

// Scaled up first, because the derivatives of a tiny model would underflow.
vec3 direction(vec3 v) {
    return normalize(v / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-30) + 1e-12);
}

// A mesh without normals is flat-shaded, as glTF asks. Made here, they stay right under morphs and skinning.
vec3 surfaceNormal() {
#ifdef NORMALS
    return normalize(vNormal + 1e-12) * (gl_FrontFacing ? 1.0 : -1.0);
#else
    return direction(cross(dFdx(vWorld), dFdy(vWorld)));
#endif
}

#ifdef NORMAL_MAP
vec3 mappedNormal(vec3 normal) {
    float facing = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
    vec3 tangent = direction(vTangent.xyz - normal * dot(normal, vTangent.xyz)) * facing;
    vec3 bitangent = cross(normal, tangent) * vTangent.w * facing;
#else
    // The directions in which u grows and v falls: glTF's v runs down the image, and its green channel up.
    vec2 uvX = dFdx(vNormalUv), uvY = dFdy(vNormalUv);
    vec3 worldX = dFdx(vWorld), worldY = dFdy(vWorld);
    float winding = uvX.x * uvY.y < uvY.x * uvX.y ? -facing : facing;
    vec3 alongU = (worldX * uvY.y - worldY * uvX.y) * winding;
    vec3 tangent = direction(alongU - normal * dot(normal, alongU));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= dot(bitangent, (worldX * uvY.x - worldY * uvX.x) * winding) < 0.0 ? -1.0 : 1.0;
#endif
    vec3 stored = texture(uNormalMap, vNormalUv).xyz * 2.0 - 1.0;
    return normalize(mat3(tangent, bitangent, normal) * vec3(stored.xy * uNormalScale, stored.z));
}
#endif

// Roughness, metallic and occlusion.
vec3 factors() {
    vec3 values = vec3(uMetallicRoughness.yx, 1);
#ifdef METALLIC_ROUGHNESS_MAP
    values.xy *= texture(uMetallicRoughnessMap, vMetallicRoughnessUv).gb;
#endif
#ifdef OCCLUSION_MAP
    values.z = mix(1.0, texture(uOcclusionMap, vOcclusionUv).r, uOcclusionStrength);
#endif
    return values;
}

vec3 litColor(vec3 albedo, vec3 normal, vec3 toEye) {
    vec3 values = factors();
    Surface surface = Surface(albedo, values.y, values.x, normal, toEye);
#ifdef NORMAL_MAP
    surface.normal = mappedNormal(normal);
#endif
    vec3 emissive = uEmissive;
#ifdef EMISSIVE_MAP
    emissive *= texture(uEmissiveMap, vEmissiveUv).rgb;
#endif
    float keyLight = 1.0;
#ifdef SHADOWS
    keyLight = lightAt(vWorld + normal * 3.0 * uShadowTexel.y, 1.0);
#endif
    return toneMap(studioLight(surface, keyLight, values.z) + emissive);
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

#endif

void main() {
    vec4 color = baseColor();
#ifdef ALPHA_MASK
    if (color.a < uAlphaCutoff) discard;
#endif

#if defined(PLAIN)
    fragColor = uTint;
#elif defined(LIT_VERTICES)
    fragColor = vColor;
#else
    vec3 normal = surfaceNormal();
    vec3 toEye = direction(uEye.xyz - vWorld * uEye.w);
    float facing = abs(dot(normal, toEye));
float shade = 0.5 + 0.35 * facing + 0.2 * dot(normal, uToLights[0]);
#if defined(GHOST)
    fragColor = vec4(uTint.rgb * (0.7 + 0.3 * dot(normal, uToLights[0])), uTint.a * (1.5 - 0.9 * facing));
#elif defined(HEAT)
    fragColor = vec4(heatRamp(vPaint) * shade, 1);
#elif defined(SHOW_NORMALS)
#ifdef NORMAL_MAP
    normal = mappedNormal(normal);
#endif
    fragColor = vec4(normal * 0.5 + 0.5, 1);
#elif defined(SHOW_UVS)
    fragColor = vec4(uvColor() * mix(shade, 1.0, 0.6 * uHasUvs), 1);
#elif defined(SHOW_INFLUENCES)
    fragColor = vec4(uInfluenceColors[min(int(vInfluences + 0.5), 5)].rgb * mix(shade, 1.0, 0.4), 1);
#elif defined(SHOW_FACTOR)
    fragColor = vec4(vec3(vec4(factors(), max(color.a, uIsOpaque))[uShownFactor]), 1);
#elif defined(UNLIT)
    fragColor = vec4(toSrgb(color.rgb), max(color.a, uLeastAlpha));
#else
    fragColor = vec4(toSrgb(litColor(color.rgb, normal, toEye)), max(color.a, uLeastAlpha));
#endif
#ifdef HIGHLIGHT
    fragColor.rgb = mix(fragColor.rgb, uTint.rgb, vPaint * max(uTint.a, 1.0 - smoothstep(0.3, 0.65, facing)));
#endif
#endif
}
