// VARYING is "out" in the vertex shader and "in" in the fragment shader. The linker drops those that go unused.

VARYING vec3 vWorld;
VARYING vec3 vNormal;
VARYING vec4 vTangent;
VARYING vec4 vColor;
VARYING float vPaint;
VARYING float vInfluences;
VARYING vec2 vShownUv;
VARYING vec2 vBaseColorUv;
VARYING vec2 vNormalUv;
VARYING vec2 vMetallicRoughnessUv;
VARYING vec2 vOcclusionUv;
VARYING vec2 vEmissiveUv;
