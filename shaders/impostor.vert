// One point sprite for a member of a crowd. See engine/render/impostor_pass.h for the atlas.

layout(location = 0) in vec4 aPlace;   // Its origin, and its scale.
layout(location = 1) in vec4 aLook;    // Its tint in sRGB, and its heading.
layout(location = 2) in vec4 aClips;   // Its two clips, and its phase in each at a clock of 0.
layout(location = 3) in vec4 aMotion;  // The cycles of each in a second; the second's weight, and how fast that changes.

uniform mat4 uWorldToClip;
uniform vec4 uEye;
uniform vec3 uPicture; // Its size, and the pixels of one unit at a depth of 1.
uniform float uClock;
uniform int uPhases;
uniform samplerBuffer uSpheres; // For each row of the atlas, the sphere that its cells show.
uniform vec2 uBlob;             // Its radius, and the height of the ground.

flat out vec4 vSprite; // Its middle in the picture, and the inverse of its width and height.
flat out vec2 vCell;
flat out vec3 vTint;

const float turn = 6.2831853;

void main() {
    bool showsSecond = abs(mod(aMotion.z + aMotion.w * uClock + 1.0, 2.0) - 1.0) > 0.5;
    vec3 clip = showsSecond ? vec3(aClips.yw, aMotion.y) : vec3(aClips.xz, aMotion.x);
    int row = int(clip.x) * uPhases + min(int(fract(clip.y + clip.z * uClock) * float(uPhases)), uPhases - 1);
    vec4 sphere = texelFetch(uSpheres, row) * aPlace.w;
    vec2 heading = vec2(cos(aLook.w), sin(aLook.w));
    vec3 center = aPlace.xyz + vec3(dot(heading, sphere.xz), sphere.y, heading.x * sphere.z - heading.y * sphere.x);
    vec3 toEye = normalize(uEye.xyz - center * uEye.w);
#ifdef SHADOWS
    vec2 size = 2.0 * uBlob.x * aPlace.w * vec2(1, max(toEye.y, 1e-3));
    center.y = uBlob.y;
#else
    vec2 size = vec2(2.0 * sphere.w);
    float around = mod(floor((atan(toEye.x, toEye.z) - aLook.w) / turn * HEADINGS + 0.5), HEADINGS);
    float above = clamp(floor((degrees(asin(toEye.y)) - LOWEST_PITCH) / PITCH_STEP + 0.5), 0.0, PITCHES - 1.0);
    vCell = vec2(above * HEADINGS + around, row);
    vTint = aLook.rgb;
#endif
    gl_Position = uWorldToClip * vec4(center, 1);
    size *= uPicture.z / gl_Position.w;
    vSprite = vec4((gl_Position.xy / gl_Position.w * 0.5 + 0.5) * uPicture.xy, 1.0 / size);
    gl_PointSize = max(size.x, 1.0);
}
