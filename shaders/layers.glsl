// What the KHR_materials extensions add to reflections.glsl.

#ifdef CLEARCOAT
uniform vec3 uClearcoat; // Its strength, its roughness, and the scale of its normal map.

vec3 underClearcoat(vec3 light, vec3 normal, vec3 toEye, float keyVisibility, float occlusion) {
    vec2 coat = uClearcoat.xy;
#ifdef CLEARCOAT_MAP
    coat.x *= CLEARCOAT_MAP.r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
    coat.y *= CLEARCOAT_ROUGHNESS_MAP.g;
#endif
#ifdef CLEARCOAT_NORMAL_MAP
    normal = bumped(normal, CLEARCOAT_NORMAL_UV, CLEARCOAT_NORMAL_MAP, uClearcoat.z);
#endif
    float reflected = dot(brdfAt(clamp(dot(normal, toEye), 0.0, 1.0), coat.y).xy, vec2(0.04, 1));
    return mix(light, mirroredLight(normal, toEye, coat.y, keyVisibility) * occlusion, coat.x * reflected);
}
#endif

#ifdef SHEEN
uniform vec4 uSheen; // Its colour and its roughness.

vec3 underSheen(vec3 light, vec3 diffuse, float eyeCosine) {
    vec4 sheen = uSheen;
#ifdef SHEEN_COLOR_MAP
    sheen.rgb *= SHEEN_COLOR_MAP.rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    sheen.a *= SHEEN_ROUGHNESS_MAP.a;
#endif
    vec3 albedo = sheen.rgb * brdfAt(eyeCosine, sheen.a).z;
    return light * (1.0 - brightest(albedo)) + albedo * diffuse;
}
#endif

#ifdef ANISOTROPY
uniform vec3 uAnisotropy; // The cosine and the sine of its rotation, and its strength.

// Grooves mirror like a cylinder, whose normal leans towards the eye.
vec3 brushedNormal(Surface surface, vec3 geometric) {
    vec3 brushing = uAnisotropy;
#ifdef ANISOTROPY_MAP
    vec3 texel = ANISOTROPY_MAP.rgb;
    brushing = vec3(mat2(brushing.xy, -brushing.y, brushing.x) * (texel.rg * 2.0 - 1.0), brushing.z * texel.b);
#endif
#if defined(NORMAL_MAP)
    vec2 uv = NORMAL_UV;
#elif defined(ANISOTROPY_MAP)
    vec2 uv = ANISOTROPY_UV;
#else
    vec2 uv = vUv0;
#endif
    vec3 groove = direction(cross(geometric, tangentFrame(geometric, uv) * vec3(brushing.xy, 0)));
    vec3 leaning = direction(surface.toEye - groove * dot(groove, surface.toEye));
    float kept = 1.0 - brushing.z * (1.0 - surface.roughness);
    return normalize(mix(leaning, surface.normal, kept * kept * kept * kept));
}
#endif

#ifdef IRIDESCENCE
uniform vec4 uFilm; // Its strength, its index, and its least and greatest thickness in nanometres.

float bell(float wavelength, float middle, float width) {
    return exp(-0.5 * (wavelength - middle) * (wavelength - middle) / (width * width));
}

// Linear sRGB of one wavelength, from bell curves that are close to the CIE 1931 observer.
vec3 colorOf(float wavelength) {
    const mat3 fromXyz = mat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
    return fromXyz * vec3(1.065 * bell(wavelength, 595.8, 33.33) + 0.366 * bell(wavelength, 446.8, 19.44),
                          1.014 * bell(wavelength, 558.0, 41.7), 1.839 * bell(wavelength, 451.0, 22.9));
}

vec3 fresnelAmplitude(vec3 outer, vec3 inner, float cosine) {
    vec3 headOn = (outer - inner) / (outer + inner);
    return mix(vec3(1), vec3(-1), lessThan(headOn, vec3(0))) * sqrt(mix(headOn * headOn, vec3(1), pow(1.0 - cosine, 5.0)));
}

// The F0 that gives, at this angle, what a thin film on the surface reflects; and the film's strength. It sums Airy's
// formula over the spectrum.
vec4 thinFilm(vec3 baseF0, float eyeCosine) {
    float strength = uFilm.x;
    float thickness = uFilm.w;
#ifdef IRIDESCENCE_MAP
    strength *= IRIDESCENCE_MAP.r;
#endif
#ifdef IRIDESCENCE_THICKNESS_MAP
    thickness = mix(uFilm.z, uFilm.w, IRIDESCENCE_THICKNESS_MAP.g);
#endif
    eyeCosine = clamp(eyeCosine, 0.02, 0.9999);
    float filmCosine = sqrt(1.0 - (1.0 - eyeCosine * eyeCosine) / (uFilm.y * uFilm.y));
    vec3 base = sqrt(clamp(baseF0, 0.0, 0.999));
    vec3 top = fresnelAmplitude(vec3(1), vec3(uFilm.y), eyeCosine);
    vec3 bottom = fresnelAmplitude(vec3(uFilm.y), (1.0 + base) / (1.0 - base), min(filmCosine, 0.9999));
    vec3 reflected = vec3(0);
    vec3 white = vec3(0);
    for (float wavelength = 410.0; wavelength < 690.0; wavelength += 18.0) {
        vec3 beat = 2.0 * top * bottom * cos(4.0 * 3.14159265 * uFilm.y * thickness * filmCosine / wavelength);
        reflected += colorOf(wavelength) * (top * top + bottom * bottom + beat) / (1.0 + top * top * bottom * bottom + beat);
        white += colorOf(wavelength);
    }
    float grazing = pow(1.0 - eyeCosine, 5.0);
    return vec4(clamp((reflected / white - grazing) / (1.0 - grazing), 0.0, 1.0), thickness > 0.0 ? strength : 0.0);
}
#endif

#ifdef TRANSMISSION
uniform vec2 uTransmission; // Its strength, and the thickness in the mesh's units.
uniform float uMeshScale;
uniform vec3 uAbsorption; // For each metre.
uniform sampler2D uBehind;
uniform mat4 uWorldToClip;

vec3 withTransmission(vec3 diffuse, Surface surface) {
    vec2 glass = uTransmission * vec2(1, uMeshScale);
#ifdef TRANSMISSION_MAP
    glass.x *= TRANSMISSION_MAP.r;
#endif
#ifdef THICKNESS_MAP
    glass.y *= THICKNESS_MAP.g;
#endif
    vec3 ray = refract(-surface.toEye, surface.normal, 1.0 / max(uIor, 1.0));
    float blur = surface.roughness * clamp(2.0 * uIor - 2.0, 0.0, 1.0);
    vec3 behind = environmentAt(glass.y > 0.0 ? ray : -surface.toEye, sqrt(max(blur, 0.2)) * roughestLevel);
#ifdef LINEAR_TARGET
    vec4 exit = uWorldToClip * vec4(vWorld + ray * glass.y, 1);
    vec2 place = exit.xy / max(exit.w, 1e-9) * 0.5 + 0.5;
    float level = blur * log2(float(textureSize(uBehind, 0).x));
    // Four taps hide the squares of the small mipmaps.
    vec2 reach = 0.4 * (exp2(level) - 1.0) / vec2(textureSize(uBehind, 0));
    vec4 drawn = 0.25 * (textureLod(uBehind, place + reach, level) + textureLod(uBehind, place - reach, level) +
                         textureLod(uBehind, place + vec2(reach.x, -reach.y), level) +
                         textureLod(uBehind, place - vec2(reach.x, -reach.y), level));
    behind = drawn.rgb / uExposure + behind * (1.0 - drawn.a);
#endif
    return mix(diffuse, behind * exp(-uAbsorption * glass.y), glass.x);
}
#endif
