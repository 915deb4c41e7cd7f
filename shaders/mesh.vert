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

#define VARYING out
#include "mesh_varyings.glsl"

uniform mat4 uWorldToClip;
uniform mat4 uToWorld;
uniform mat3 uUvTransform[5];

uniform samplerBuffer uFrameData;  // Three rows for each joint; (target, weight) for each active morph.
uniform samplerBuffer uVertexData; // Further influences; then position and normal offsets, target by target.
uniform int uFirstJointTexel;
uniform int uFirstMorphTexel;
uniform int uMorphCount;
uniform int uVertexCount;
uniform int uExtraTexelsPerVertex;

mat3x4 jointRows(float joint) {
    int first = uFirstJointTexel + 3 * int(joint);
    return mat3x4(texelFetch(uFrameData, first), texelFetch(uFrameData, first + 1), texelFetch(uFrameData, first + 2));
}

mat4 skinMatrix() {
    mat3x4 rows = aWeights.x * jointRows(aJoints.x) + aWeights.y * jointRows(aJoints.y) +
                  aWeights.z * jointRows(aJoints.z) + aWeights.w * jointRows(aJoints.w);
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
    vec3 position = aPosition;
    vec3 normal = aNormal;
#ifdef MORPHS
    for (int i = 0; i < uMorphCount; ++i) {
        vec2 morph = texelFetch(uFrameData, uFirstMorphTexel + i).xy;
        int first = uVertexCount * uExtraTexelsPerVertex + 2 * (int(morph.x) * uVertexCount + gl_VertexID);
        position += morph.y * texelFetch(uVertexData, first).xyz;
        normal += morph.y * texelFetch(uVertexData, first + 1).xyz;
    }
#endif

#ifdef SKINNED
    mat4 toWorld = uToWorld * skinMatrix();
#else
    mat4 toWorld = uToWorld;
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
    vTangent = vec4(m * aTangent.xyz, aTangent.w * handedness);
#endif
#ifdef COLORS
    vColor = aColor;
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
