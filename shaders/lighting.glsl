// Three lights and a soft dome. On their own they shade matte materials, which need no reflections. Light is linear.

uniform mat3 uToLights; // Key, fill and rim.
uniform mat3 uLightColors;
uniform vec3 uDomeBelow;
uniform vec3 uDomeAbove;
uniform float uExposure;
uniform vec4 uEye; // A point, or a direction if w is 0.

uniform vec4 uBaseColor;
uniform vec2 uMetallicRoughness;
uniform vec3 uEmissive;

struct Surface {
    vec3 albedo;
    float metallic;
    float roughness;
    vec3 normal;
    vec3 toEye;
};

vec3 dome(float height) {
    return mix(uDomeBelow, uDomeAbove, height * 0.5 + 0.5);
}

// The GGX distribution times Smith's visibility, times pi.
float highlight(Surface surface, vec3 toLight, float lightCosine, float eyeCosine) {
    float alpha = max(surface.roughness * surface.roughness, 0.02);
    float halfCosine = max(dot(surface.normal, normalize(toLight + surface.toEye)), 0.0);
    float spread = alpha / (halfCosine * halfCosine * (alpha * alpha - 1.0) + 1.0);
    return spread * spread * 0.5 / max(mix(2.0 * lightCosine * eyeCosine, lightCosine + eyeCosine, alpha), 1e-3);
}

// What a white matte surface reflects.
vec3 studioDiffuse(vec3 normal, float keyVisibility, float occlusion) {
    return uLightColors * (max(normal * uToLights, 0.0) * vec3(keyVisibility, 1, 1)) + dome(normal.y) * occlusion;
}

vec3 studioLight(Surface surface, float keyVisibility, float occlusion) {
    float eyeCosine = clamp(dot(surface.normal, surface.toEye), 0.02, 1.0);
    vec3 cosines = max(surface.normal * uToLights, 0.0);
    vec3 arriving = cosines * vec3(keyVisibility, 1, 1);
    vec3 highlights = vec3(highlight(surface, uToLights[0], cosines.x, eyeCosine),
                           highlight(surface, uToLights[1], cosines.y, eyeCosine),
                           highlight(surface, uToLights[2], cosines.z, eyeCosine));

    vec3 reflectance = mix(vec3(0.04), surface.albedo, surface.metallic);
    float grazing = (1.0 - eyeCosine) * (1.0 - eyeCosine);
    vec3 fresnel =
        mix(reflectance, max(vec3(1.0 - surface.roughness), reflectance), grazing * grazing * (1.0 - eyeCosine));

    // A smooth surface mirrors a sharp horizon, which is what makes metal read as metal.
    float mirrored = 2.0 * eyeCosine * surface.normal.y - surface.toEye.y;
    float horizon = clamp(mirrored / (0.12 + 0.88 * surface.roughness) + 0.3, -1.0, 1.0);

    vec3 diffuse = studioDiffuse(surface.normal, keyVisibility, occlusion);
    return surface.albedo * (1.0 - surface.metallic) * 0.96 * diffuse +
           reflectance * (uLightColors * (arriving * highlights)) + fresnel * dome(horizon) * 1.5 * occlusion;
}
