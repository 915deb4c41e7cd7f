// Poses a crowd from its baked clips, as engine/crowd/pose_kernel.cpp does. Each vertex makes three texels of one
// member's record (see frame_data.glsl), which transform feedback keeps.
#include "quaternion.glsl"

// For each member: three rows of placement; a tint; and for each of two clips, its segment's first texel and the
// seconds into it. The tint's fourth number is the weight of the second clip.
uniform samplerBuffer uMembers;
// The TrackPlan's steps, its outputs as three rows and a step, its constants, and then the clips.
uniform samplerBuffer uTable;
uniform int uFirstOutput;
uniform int uFirstConstant;
uniform int uTrackCount;
uniform int uFirstMorphTrack;
uniform int uSlotCount;
uniform int uTriplesPerRecord;

out vec4 first;
out vec4 second;
out vec4 third;

vec4 playing;
float weight;

vec4 sampled(vec2 place, int track) {
    int texel = int(place.x) + 2 * track;
    return texelFetch(uTable, texel) + place.y * texelFetch(uTable, texel + 1);
}

vec4 vectorAt(int quad) {
    if (quad >= uTrackCount) return texelFetch(uTable, uFirstConstant + quad - uTrackCount);
    vec4 from = sampled(playing.xy, quad);
    return weight > 0.0 ? mix(from, sampled(playing.zw, quad), weight) : from;
}

vec4 rotationAt(int quad) {
    if (quad >= uTrackCount) return normalize(vectorAt(quad));
    vec4 from = normalize(sampled(playing.xy, quad));
    if (weight == 0.0) return from;
    vec4 to = normalize(sampled(playing.zw, quad));
    float cosine = dot(from, to);
    float angle = max(acos(min(abs(cosine), 1.0)), 0.02);
    return normalize(sin((1.0 - weight) * angle) * from + sin(weight * angle) * (cosine < 0.0 ? -to : to));
}

// From the slot's own offset, up through its parents.
mat3x4 slotRows(int slot) {
    int texel = uFirstOutput + 4 * slot;
    mat4x3 m = transpose(mat3x4(texelFetch(uTable, texel), texelFetch(uTable, texel + 1), texelFetch(uTable, texel + 2)));
    for (int index = int(texelFetch(uTable, texel + 3).x); index >= 0;) {
        ivec4 link = ivec4(texelFetch(uTable, index));
        vec4 q = rotationAt(link.z);
        vec3 scale = link.w < 0 ? vec3(1) : vectorAt(link.w).xyz;
        m = mat4x3(rotated(q, scale * m[0]), rotated(q, scale * m[1]), rotated(q, scale * m[2]),
                   rotated(q, scale * m[3]) + vectorAt(link.y).xyz);
        index = link.x;
    }
    return transpose(m);
}

void main() {
    int member = 5 * (gl_VertexID / uTriplesPerRecord);
    int triple = gl_VertexID % uTriplesPerRecord;
    vec4 tint = texelFetch(uMembers, member + 3);
    playing = texelFetch(uMembers, member + 4);
    weight = tint.w;

    mat3x4 made = mat3x4(0);
    if (triple == 0) {
        made = mat3x4(texelFetch(uMembers, member), texelFetch(uMembers, member + 1), texelFetch(uMembers, member + 2));
    } else if (triple == 1) {
        made[0] = vec4(tint.rgb, 1);
    } else if (triple < 2 + uSlotCount) {
        made = slotRows(triple - 2);
    } else {
        int track = uFirstMorphTrack + 3 * (triple - 2 - uSlotCount);
        for (int i = 0; i < 3; ++i) made[i] = vectorAt(min(track + i, uTrackCount - 1));
    }
    first = made[0];
    second = made[1];
    third = made[2];
    gl_Position = vec4(0);
}
