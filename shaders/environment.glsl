// See engine/view/environment.h for what its levels hold.
uniform samplerCube uEnvironment;
uniform mat3 uToEnvironment;

const float roughestLevel = 5.0;

vec3 environmentAt(vec3 towards, float level) {
    return textureLod(uEnvironment, uToEnvironment * towards, level).rgb;
}
