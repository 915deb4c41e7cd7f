// Image-based lighting of glTF's materials: the split sum (Karis, 2013), with the light that scatters more than once
// added back (Fdez-Agüera, 2019).

#include "environment.glsl"

uniform sampler2D uBrdfTable; // By the eye's cosine and the roughness: the shares of F0 and of F90, and a sheen's albedo.
uniform float uEnvironmentSide;
uniform float uIor;
uniform vec4 uSpecular; // Its colour and its strength.

vec3 brdfAt(float eyeCosine, float roughness) {
    return textureLod(uBrdfTable, (vec2(eyeCosine, roughness) * 31.0 + 0.5) / 32.0, 0.0).rgb;
}

// What a white matte surface reflects.
vec3 diffuseLight(vec3 normal, float keyVisibility, float occlusion) {
#ifdef PANORAMA
    return environmentAt(normal, roughestLevel) * occlusion;
#else
    return studioDiffuse(normal, keyVisibility, occlusion);
#endif
}

// What a white metal mirrors.
vec3 mirroredLight(vec3 normal, vec3 toEye, float roughness, float keyVisibility) {
    float alpha = roughness * roughness;
    vec3 mirrored = normalize(mix(reflect(-toEye, normal), normal, alpha * alpha));
    // A curved mirror shows many texels in one pixel, which would sparkle.
    float texels = 0.35 * uEnvironmentSide * length(fwidth(mirrored));
    vec3 light = environmentAt(mirrored, max(sqrt(roughness) * roughestLevel, log2(clamp(texels, 1.0, 5.0))));
#ifndef PANORAMA
    // The key light is a part of the environment, and must not glint in its own shadow.
    light *= 1.0 - 0.85 * (1.0 - keyVisibility) * smoothstep(0.75 - roughness, 0.9, dot(mirrored, uToLights[0]));
#endif
    return light;
}

// The shares of light that leave after one bounce among the microfacets, and after more.
struct Reflectance {
    vec3 once;
    vec3 again;
};

Reflectance reflectanceOf(vec3 f0, float f90, vec2 brdf) {
    vec3 once = f0 * brdf.x + f90 * brdf.y;
    float lost = 1.0 - brdf.x - brdf.y;
    vec3 mean = f0 + (f90 - f0) / 21.0;
    return Reflectance(once, once * lost * mean / (1.0 - lost * mean));
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

#include "layers.glsl"

// `geometric` is the normal without its map.
vec3 reflectedLight(Surface surface, vec3 geometric, float keyVisibility, float occlusion) {
    float roughness = clamp(surface.roughness, 0.0, 1.0);
    float eyeCosine = clamp(dot(surface.normal, surface.toEye), 0.0, 1.0);
    vec4 specular = uSpecular;
#ifdef SPECULAR_MAP
    specular.a *= SPECULAR_MAP.a;
#endif
#ifdef SPECULAR_COLOR_MAP
    specular.rgb *= SPECULAR_COLOR_MAP.rgb;
#endif
    float amplitude = (uIor - 1.0) / (uIor + 1.0);
    vec3 dielectricF0 = min(amplitude * amplitude * specular.rgb, 1.0) * specular.a;
    vec3 metalF0 = min(surface.albedo, 1.0);
#ifdef IRIDESCENCE
    vec4 film = thinFilm(mix(dielectricF0, metalF0, surface.metallic), eyeCosine);
    dielectricF0 = mix(dielectricF0, film.rgb, film.a);
    metalF0 = mix(metalF0, film.rgb, film.a);
#endif
    vec2 brdf = brdfAt(eyeCosine, roughness).xy;
    Reflectance dielectric = reflectanceOf(dielectricF0, specular.a, brdf);
    Reflectance metal = reflectanceOf(metalF0, 1.0, brdf);

    vec3 mirrorNormal = surface.normal;
#ifdef ANISOTROPY
    mirrorNormal = brushedNormal(surface, geometric);
#endif
    vec3 mirrored = mirroredLight(mirrorNormal, surface.toEye, roughness, keyVisibility) * occlusion;
    vec3 diffuse = diffuseLight(surface.normal, keyVisibility, occlusion);
    vec3 fromInside = diffuse;
#ifdef TRANSMISSION
    fromInside = withTransmission(diffuse, surface);
#endif
    vec3 light = mix(dielectric.once, metal.once, surface.metallic) * mirrored +
                 mix(dielectric.again, metal.again, surface.metallic) * diffuse +
                 (1.0 - surface.metallic) * (1.0 - brightest(dielectric.once + dielectric.again)) * surface.albedo * fromInside;
#ifdef SHEEN
    light = underSheen(light, diffuse, eyeCosine);
#endif
    light += emission();
#ifdef CLEARCOAT
    light = underClearcoat(light, geometric, surface.toEye, keyVisibility, occlusion);
#endif
    return light;
}
