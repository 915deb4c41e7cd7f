// For one character: three rows for each joint, then the summed morph offsets of each vertex that has any.
// For a crowd, a record for each member: three rows of placement, a tint, and from uPaletteInRecord on three rows for
// each slot, then all morph weights, four to a texel.
uniform samplerBuffer uFrameData;
uniform int uFirstRecordTexel;
uniform int uRecordTexels;

uniform int uPaletteInRecord;

int record() {
    return uFirstRecordTexel + gl_InstanceID * uRecordTexels;
}

mat3x4 rowsAt(int texel) {
    return mat3x4(texelFetch(uFrameData, texel), texelFetch(uFrameData, texel + 1), texelFetch(uFrameData, texel + 2));
}
