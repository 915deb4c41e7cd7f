// As engine/model/skinning.cpp does on the CPU.
#include "quaternion.glsl"

uniform samplerBuffer uVertexData; // Further influences.
uniform int uExtraTexelsPerVertex;
uniform int uFirstJointTexel;

mat3x4 jointRows(float joint) {
#ifdef CROWD
    return rowsAt(record() + uPaletteInRecord + 3 * int(joint));
#else
    return rowsAt(uFirstJointTexel + 3 * int(joint));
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

#ifdef DUAL_QUATERNIONS
uniform int uFirstDualTexel; // Each joint has its real part, its dual part, and the columns of its stretch.
uniform float uLeastDualShare;

mat4 dualQuaternionMatrix() {
    vec4 strongest = texelFetch(uFrameData, uFirstDualTexel + 5 * int(aJoints.x));
    mat2x4 sum = mat2x4(0);
    mat3 stretch = mat3(0);
    for (int i = 0; i < 4 + 2 * uExtraTexelsPerVertex; ++i) {
        vec2 influence = vec2(aJoints[i & 3], aWeights[i & 3]);
#ifdef EXTRA_INFLUENCES
        vec4 two = texelFetch(uVertexData, gl_VertexID * uExtraTexelsPerVertex + max(i - 4, 0) / 2);
        if (i >= 4) influence = (i & 1) == 0 ? two.xy : two.zw;
#endif
        int texel = uFirstDualTexel + 5 * int(influence.x);
        vec4 real = texelFetch(uFrameData, texel);
        sum += (dot(real, strongest) < 0.0 ? -influence.y : influence.y) * mat2x4(real, texelFetch(uFrameData, texel + 1));
        stretch += influence.y * mat3(rowsAt(texel + 2));
    }
    sum /= max(length(sum[0]), 1e-12);
    vec4 real = sum[0], dual = sum[1];
    return mat4(mat4x3(rotated(real, stretch[0]), rotated(real, stretch[1]), rotated(real, stretch[2]),
                       2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz))));
}
#endif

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
    mat4 linear = mat4(transpose(rows));
#ifdef DUAL_QUATERNIONS
    return linear + (dualQuaternionMatrix() - linear) * max(aDualShare, uLeastDualShare);
#else
    return linear;
#endif
}
