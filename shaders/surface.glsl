// A material's values at one fragment.

uniform float uNormalScale;
uniform float uOcclusionStrength;
uniform vec2 uOpacityChannels; // The shares of red and of alpha.

vec4 baseColor() {
    vec4 color = uBaseColor;
#ifdef BASE_COLOR_MAP
    color *= BASE_COLOR_MAP;
#endif
#ifdef OPACITY_MAP
    color.a *= dot(OPACITY_MAP.ra, uOpacityChannels);
#endif
#if defined(COLORS) || defined(CROWD)
    color *= vColor;
#endif
    return color;
}

// Roughness, metallic and occlusion.
vec3 factors() {
    vec3 values = vec3(uMetallicRoughness.yx, 1);
#ifdef METALLIC_ROUGHNESS_MAP
    values.xy *= METALLIC_ROUGHNESS_MAP.gb;
#endif
#ifdef ROUGHNESS_MAP
    values.x *= ROUGHNESS_MAP.r;
#endif
#ifdef METALLIC_MAP
    values.y *= METALLIC_MAP.r;
#endif
#ifdef OCCLUSION_MAP
    values.z = mix(1.0, OCCLUSION_MAP.r, uOcclusionStrength);
#endif
    return values;
}

vec3 emission() {
#ifdef EMISSIVE_MAP
    return uEmissive * EMISSIVE_MAP.rgb;
#else
    return uEmissive;
#endif
}

// Scaled up first, because the derivatives of a tiny model would underflow.
vec3 direction(vec3 v) {
    return normalize(v / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-30) + 1e-12);
}

// A mesh without normals is flat-shaded, as glTF asks. Made here, they stay right under morphs and skinning.
vec3 surfaceNormal() {
#if defined(OUTLINE)
    return normalize(vNormal + 1e-12);
#elif defined(NORMALS)
    return normalize(vNormal + 1e-12) * (gl_FrontFacing ? 1.0 : -1.0);
#else
    return direction(cross(dFdx(vWorld), dFdy(vWorld)));
#endif
}

// From tangent space to the world. `uv` stands in for tangents that the mesh lacks.
mat3 tangentFrame(vec3 normal, vec2 uv) {
    float facing = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
    vec3 tangent = direction(vTangent.xyz - normal * dot(normal, vTangent.xyz)) * facing;
    vec3 bitangent = cross(normal, tangent) * vTangent.w * facing;
#else
    // The directions in which u grows and v falls: glTF's v runs down the image, and its green channel up.
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    vec3 worldX = dFdx(vWorld), worldY = dFdy(vWorld);
    float winding = uvX.x * uvY.y < uvY.x * uvX.y ? -facing : facing;
    vec3 alongU = (worldX * uvY.y - worldY * uvX.y) * winding;
    vec3 tangent = direction(alongU - normal * dot(normal, alongU));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= dot(bitangent, (worldX * uvY.x - worldY * uvX.x) * winding) < 0.0 ? -1.0 : 1.0;
#endif
    return mat3(tangent, bitangent, normal);
}

vec3 bumped(vec3 normal, vec2 uv, vec4 texel, float scale) {
    vec3 stored = texel.xyz * 2.0 - 1.0;
    return normalize(tangentFrame(normal, uv) * vec3(stored.xy * scale, stored.z));
}

vec3 mappedNormal(vec3 normal) {
#ifdef NORMAL_MAP
    return bumped(normal, NORMAL_UV, NORMAL_MAP, uNormalScale);
#else
    return normal;
#endif
}
