uniform sampler2DShadow uShadowMap;
uniform mat4 uWorldToShadow;
uniform vec2 uShadowTexel; // In the map, and in the world.

// How much of the key light reaches a point. `blur` is in texels.
float lightAt(vec3 world, float blur) {
    vec3 inMap = (uWorldToShadow * vec4(world, 1)).xyz;
    inMap.z = min(inMap.z, 0.9999);
#ifdef SOFT_SHADOWS
    vec2 reach = vec2(1.2, 0.4) * blur * uShadowTexel.x;
    return 0.25 * (texture(uShadowMap, inMap + vec3(reach.x, reach.y, 0)) +
                   texture(uShadowMap, inMap - vec3(reach.x, reach.y, 0)) +
                   texture(uShadowMap, inMap + vec3(reach.y, -reach.x, 0)) +
                   texture(uShadowMap, inMap - vec3(reach.y, -reach.x, 0)));
#else
    return texture(uShadowMap, inMap);
#endif
}
