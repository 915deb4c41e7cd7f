// Morphs, skins and places a vertex, as engine/model/skinning.cpp does on the CPU.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aTangent;
layout(location = 3) in vec4 aColor;
layout(location = 4) in vec4 aJoints;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in float aPaint;
layout(location = 7) in vec2 aBaseColorUv;
layout(location = 8) in vec2 aNormalUv;
layout(location = 9) in vec2 aMetallicRoughnessUv;
layout(location = 10) in vec2 aOcclusionUv;
layout(location = 11) in vec2 aEmissiveUv;
layout(location = 12) in vec3 aSkinnedPosition;
layout(location = 13) in vec3 aSkinnedNormal;
layout(location = 14) in vec4 aSkinnedTangent;

#define VARYING out
#include "mesh_varyings.glsl"
#include "frame_data.glsl"
#include "lighting.glsl"

uniform mat4 uWorldToClip;
uniform mat4 uToWorld;
uniform float uDoubleSided;
uniform mat3 uUvTransform[5];

uniform samplerBuffer uVertexData; // Further influences.
uniform samplerBuffer uMorphData;  // For a crowd: the targets, vertex by vertex.
uniform int uFirstJointTexel;
uniform int uFirstMorphTexel;
uniform int uFirstMorph; // For a crowd: where this mesh's weights start in a palette, counted in numbers.
uniform int uFirstMorphed;
uniform int uMorphCount;
uniform int uVertexCount;
uniform int uExtraTexelsPerVertex;

mat3x4 jointRows(float joint) {
#ifdef CROWD
    return rowsAt(record() + paletteInRecord + 3 * int(joint));
#else
    return rowsAt(uFirstJointTexel + 3 * int(joint));
#endif
}

void morph(inout vec3 position, inout vec3 normal) {
#ifdef CROWD
    ivec2 entries = ivec2(texelFetch(uMorphData, gl_VertexID).xy);
    for (int entry = entries.x; entry < entries.y; ++entry) {
        vec4 offset = texelFetch(uMorphData, uVertexCount + 2 * entry);
        int number = uFirstMorph + int(offset.w);
        float weight = texelFetch(uFrameData, record() + paletteInRecord + number / 4)[number % 4];
        position += weight * offset.xyz;
        normal += weight * texelFetch(uMorphData, uVertexCount + 2 * entry + 1).xyz;
    }
#else
    int place = gl_VertexID - uFirstMorphed;
    if (place < 0 || place >= uMorphCount) return;
    position += texelFetch(uFrameData, uFirstMorphTexel + 2 * place).xyz;
    normal += texelFetch(uFrameData, uFirstMorphTexel + 2 * place + 1).xyz;
#endif
}

float influenceCount() {
    float count = 0.0;
#ifdef SKINNED
    count = dot(vec4(notEqual(aWeights, vec4(0))), vec4(1));
#endif
#ifdef EXTRA_INFLUENCES
    count += texelFetch(uVertexData, gl_VertexID * uExtraTexelsPerVertex).y != 0.0 ? 1.0 : 0.0;
#endif
    return count;
}

mat4 skinMatrix() {
    mat3x4 rows = aWeights.x * jointRows(aJoints.x) + aWeights.y * jointRows(aJoints.y);
#ifndef TWO_INFLUENCES
    rows += aWeights.z * jointRows(aJoints.z) + aWeights.w * jointRows(aJoints.w);
#endif
#ifdef EXTRA_INFLUENCES
    for (int i = 0; i < uExtraTexelsPerVertex; ++i) {
        vec4 two = texelFetch(uVertexData, gl_VertexID * uExtraTexelsPerVertex + i);
        rows += two.y * jointRows(two.x) + two.w * jointRows(two.z);
    }
#endif
    return mat4(transpose(rows));
}

vec2 uv(int role, vec2 stored) {
    return (uUvTransform[role] * vec3(stored, 1)).xy;
}

void main() {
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
    morph(position, normal);
#endif
#ifdef SKINNED
    toWorld *= skinMatrix();
#endif
#endif
    vec4 world = toWorld * vec4(position, 1);
    gl_Position = uWorldToClip * world;

#ifndef PLAIN
    vWorld = world.xyz;
#endif
#ifdef NORMALS
    // The cofactors turn normals correctly under any scale, and exist where the inverse does not.
    mat3 m = mat3(toWorld);
    m /= max(length(m[0]) + length(m[1]) + length(m[2]), 1e-18);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vNormal = handedness * (cofactors * normal);
    vNormal /= max(length(vNormal), 1e-18);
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
    vColor = vec4(toSrgb(toneMap(studioLight(surface, 1.0, 1.0) + uEmissive)), 1);
#endif
#ifdef SHOW_INFLUENCES
    vInfluences = influenceCount();
#endif
#ifdef SHOW_UVS
    vShownUv = aBaseColorUv;
#endif
#if defined(HEAT) || defined(HIGHLIGHT)
    vPaint = aPaint;
#endif
#ifdef BASE_COLOR_MAP
    vBaseColorUv = uv(0, aBaseColorUv);
#endif
#ifdef NORMAL_MAP
    vNormalUv = uv(1, aNormalUv);
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vMetallicRoughnessUv = uv(2, aMetallicRoughnessUv);
#endif
#ifdef OCCLUSION_MAP
    vOcclusionUv = uv(3, aOcclusionUv);
#endif
#ifdef EMISSIVE_MAP
    vEmissiveUv = uv(4, aEmissiveUv);
#endif
}
