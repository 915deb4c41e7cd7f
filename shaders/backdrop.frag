#include "environment.glsl"
#include "output.glsl"

in vec2 vClip;

uniform mat3 uClipToDirection;
uniform float uEnvironmentSide;
uniform float uExposure;

void main() {
    // A ring of taps hides the squares of the texels.
    const int taps = 7;
    vec3 towards = normalize(uClipToDirection * vec3(vClip, 1));
    mat2x3 across = mat2x3(normalize(uClipToDirection[0]), normalize(uClipToDirection[1])) * (9.0 / uEnvironmentSide);
    vec3 light = vec3(0);
    for (int tap = 0; tap < taps; ++tap) {
        float angle = 6.2831853 * float(tap) / float(taps);
        light += environmentAt(towards + across * vec2(cos(angle), sin(angle)), 2.0);
    }
    writeLight(uExposure * light / float(taps), 1.0);
}
