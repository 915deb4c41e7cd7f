// Morphs, skins and places a vertex.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aTangent;
layout(location = 3) in vec4 aColor;
layout(location = 4) in vec4 aJoints;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in float aPaint;
layout(location = 7) in vec2 aUv0;
layout(location = 8) in vec2 aUv1;
layout(location = 9) in vec2 aUv2;
layout(location = 10) in vec2 aUv3;
layout(location = 11) in float aDualShare;
layout(location = 12) in vec3 aSkinnedPosition;
layout(location = 13) in vec3 aSkinnedNormal;
layout(location = 14) in vec4 aSkinnedTangent;

#define VARYING out
#include "mesh_varyings.glsl"
#include "frame_data.glsl"
#include "lighting.glsl"
#include "color.glsl"
#include "maps.glsl"
#include "skinning.glsl"

uniform mat4 uWorldToClip;
uniform mat4 uToWorld;
uniform float uDoubleSided;
uniform int uShownUvSet;
uniform vec2 uOutlineWidth; // In metres, and in metres for each unit of depth.

uniform samplerBuffer uMorphData; // For a crowd: the targets, vertex by vertex.
uniform int uFirstMorphTexel;
uniform int uFirstMorph; // For a crowd: where this mesh's weights start in a palette, counted in numbers.
uniform int uFirstMorphed;
uniform int uMorphCount;
uniform int uVertexCount;

void morph(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
#ifdef CROWD
    ivec2 entries = ivec2(texelFetch(uMorphData, gl_VertexID).xy);
    for (int entry = entries.x; entry < entries.y; ++entry) {
        vec4 offset = texelFetch(uMorphData, uVertexCount + 2 * entry);
        int number = uFirstMorph + int(offset.w);
        float weight = texelFetch(uFrameData, record() + uPaletteInRecord + number / 4)[number % 4];
        position += weight * offset.xyz;
        normal += weight * texelFetch(uMorphData, uVertexCount + 2 * entry + 1).xyz;
    }
#else
    int place = gl_VertexID - uFirstMorphed;
    if (place < 0 || place >= uMorphCount) return;
    position += texelFetch(uFrameData, uFirstMorphTexel + 3 * place).xyz;
    normal += texelFetch(uFrameData, uFirstMorphTexel + 3 * place + 1).xyz;
    tangent += texelFetch(uFrameData, uFirstMorphTexel + 3 * place + 2).xyz;
#endif
}

void main() {
    vUv0 = aUv0;
    vUv1 = aUv1;
    vUv2 = aUv2;
    vUv3 = aUv3;
#ifdef CROWD
    mat4 toWorld = mat4(transpose(rowsAt(record())));
    vColor = texelFetch(uFrameData, record() + 3);
#else
    mat4 toWorld = uToWorld;
    vColor = vec4(1);
#endif

#ifdef SKINNED_ON_CPU
    vec3 position = aSkinnedPosition;
    vec3 normal = aSkinnedNormal;
    vec4 tangent = aSkinnedTangent;
#else
    vec3 position = aPosition;
    vec3 normal = aNormal;
    vec4 tangent = aTangent;
#ifdef MORPHS
    morph(position, normal, tangent.xyz);
#endif
#ifdef SKINNED
    toWorld *= skinMatrix();
#endif
#endif
    vec4 world = toWorld * vec4(position, 1);
    gl_Position = uWorldToClip * world;

vWorld = world.xyz;
#ifdef NORMALS
    // The cofactors turn normals correctly under any scale, and exist where the inverse does not.
    mat3 m = mat3(toWorld);
    m /= max(length(m[0]) + length(m[1]) + length(m[2]), 1e-18);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vNormal = handedness * (cofactors * normal);
    vNormal /= max(length(vNormal), 1e-18);
#endif
#ifdef OUTLINE
    float width = uOutlineWidth.x + uOutlineWidth.y * gl_Position.w;
#ifdef OUTLINE_WIDTH_MAP
    width *= OUTLINE_WIDTH_MAP.g;
#endif
    gl_Position = uWorldToClip * (world + vec4(vNormal * width, 0));
    gl_Position.z += 1e-6 * gl_Position.w; // Where it has no width, it stays behind the surface.
#endif
#ifdef TANGENTS
    vTangent = vec4(m * tangent.xyz, tangent.w * handedness);
#endif
#ifdef COLORS
    vColor *= aColor;
#endif
#ifdef LIT_VERTICES
    vec3 toEye = normalize(uEye.xyz - world.xyz * uEye.w);
    vec3 outward = dot(vNormal, toEye) * uDoubleSided < -0.3 ? -vNormal : vNormal;
    // A sharp highlight on one corner would flash across the whole triangle.
    Surface surface = Surface(uBaseColor.rgb * vColor.rgb, uMetallicRoughness.x, max(uMetallicRoughness.y, 0.55), outward, toEye);
    vColor = vec4(toSrgb(toneMap(uExposure * (studioLight(surface, 1.0, 1.0) + uEmissive))), 1);
#endif
#ifdef SHOW_INFLUENCES
    vInfluences = influenceCount();
#endif
#ifdef SHOW_UVS
    vShownUv = vec2[](aUv0, aUv1, aUv2, aUv3)[uShownUvSet];
#endif
#if defined(HEAT) || defined(HIGHLIGHT)
    vPaint = aPaint;
#endif
}
