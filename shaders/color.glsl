// From linear light to what a screen shows.

#if defined(AGX)

// Troy Sobotka's AgX, in the form that Filament and three.js use: Rec. 2020 primaries, and a polynomial for the curve.
vec3 toneMap(vec3 light) {
    const mat3 toWide = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const mat3 inset = mat3(0.85663, 0.13732, 0.11190, 0.09512, 0.76124, 0.07680, 0.04825, 0.10144, 0.81130);
    const mat3 outset = mat3(1.12710, -0.14133, -0.14133, -0.11061, 1.15782, -0.11061, -0.01649, -0.01649, 1.25194);
    vec3 x = clamp((log2(max(inset * (toWide * light), 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return clamp(inverse(toWide) * pow(max(outset * curve, 1e-6), vec3(2.2)), 0.0, 1.0);
}

#elif defined(NO_TONE_MAPPING)

vec3 toneMap(vec3 light) {
    return min(light, 1.0);
}

#else

// Khronos PBR Neutral: takes off what a dielectric reflects, and rolls the brightest channel off towards white.
vec3 toneMap(vec3 light) {
    const float knee = 0.76;
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    vec3 color = light - (least - 6.25 * least * least);
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float rolled = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(rolled), color * rolled / peak, 1.0 / (1.0 + 0.15 * (peak - rolled)));
}

#endif

vec3 toSrgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-4), vec3(1.0 / 2.4)) - 0.055,
               greaterThan(linear, vec3(0.0031308)));
}

vec3 toLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}
