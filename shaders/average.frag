uniform sampler2DMS uSamples;

out vec4 fragColor;

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < SAMPLES; ++i) sum += texelFetch(uSamples, ivec2(gl_FragCoord.xy), i);
    fragColor = sum / float(SAMPLES);
}
