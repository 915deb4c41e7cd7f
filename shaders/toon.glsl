// VRM's MToon 1.0, under one light and an even ambient one.

uniform vec3 uToonLight;
uniform vec3 uToonAmbient;
uniform vec3 uCameraUp;
uniform vec3 uShadeColor;
uniform vec3 uShading; // The shift, the scale of its map, and how hard the edge is.
uniform vec3 uMatcap;
uniform vec3 uRimColor;
uniform vec3 uRim;          // Its power, its lift, and how much the light counts.
uniform vec4 uOutlineColor; // With how much the surface's own colour counts.

vec3 toonColor(vec3 albedo, vec3 normal, vec3 toEye) {
    float lit = dot(normal, uToLights[0]) + uShading.x;
#ifdef SHADING_SHIFT_MAP
    lit += uShading.y * SHADING_SHIFT_MAP.r;
#endif
    vec3 shade = uShadeColor;
#ifdef SHADE_MAP
    shade *= SHADE_MAP.rgb;
#endif
    lit = clamp(0.5 + 0.5 * lit / max(1.0 - uShading.z, 1e-4), 0.0, 1.0);

    vec3 rim = uRimColor * pow(clamp(1.0 - dot(normal, toEye) + uRim.y, 1e-6, 1.0), uRim.x);
#ifdef MATCAP_MAP
    vec3 right = direction(cross(uCameraUp, toEye));
    vec2 sphereUv = 0.5 + 0.495 * vec2(dot(normal, right), -dot(normal, cross(toEye, right)));
    rim += uMatcap * MATCAP_MAP.rgb;
#endif
#ifdef RIM_MAP
    rim *= RIM_MAP.rgb;
#endif
    vec3 color = uToonLight * mix(shade, albedo, lit) + uToonAmbient * albedo +
                 rim * mix(vec3(1), uToonLight + uToonAmbient, uRim.z) + emission();
#ifdef OUTLINE
    color = uOutlineColor.rgb * mix(vec3(1), color, uOutlineColor.a);
#endif
    return color;
}
