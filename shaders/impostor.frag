flat in vec4 vSprite;
flat in vec2 vCell;
flat in vec3 vTint;

uniform sampler2D uAtlas;
uniform vec2 uCellSize; // As a share of the atlas.

out vec4 fragColor;

void main() {
    // Not gl_PointCoord, since a driver rounds the size of a point.
    vec2 offset = (gl_FragCoord.xy - vSprite.xy) * vSprite.zw;
#ifdef SHADOWS
    fragColor = vec4(0.03, 0.035, 0.05, 0.45 * max(1.0 - 4.0 * dot(offset, offset), 0.0));
#else
    vec2 place = (vCell + 0.5 + clamp(offset, -0.49, 0.49)) * uCellSize;
#ifdef ALPHA_TO_COVERAGE
    vec4 texel = textureLod(uAtlas, place, log2(CELL * vSprite.z));
    fragColor = vec4(texel.rgb / max(texel.a, 0.01) * vTint, texel.a);
#else
    vec4 texel = texelFetch(uAtlas, ivec2(place * vec2(textureSize(uAtlas, 0))), 0);
    fragColor = vec4(texel.rgb * vTint, 1);
    if (texel.a < 0.5) discard;
#endif
#endif
}
