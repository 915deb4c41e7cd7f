// For each map that a material has, the program defines where it is read, as NORMAL_UV, and its texel, as NORMAL_MAP.

uniform sampler2D uMaps[12];
uniform mat3 uUvTransforms[12];

vec2 movedUv(int slot, vec2 stored) {
    return (uUvTransforms[slot] * vec3(stored, 1)).xy;
}
