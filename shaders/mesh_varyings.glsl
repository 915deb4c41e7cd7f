// VARYING is "out" in the vertex shader and "in" in the fragment shader. The linker drops those that go unused.

VARYING vec3 vWorld;
VARYING vec3 vNormal;
VARYING vec4 vTangent;
VARYING vec4 vColor;
VARYING float vPaint;
VARYING float vInfluences;
VARYING vec2 vShownUv;
VARYING vec2 vUv0;
VARYING vec2 vUv1;
VARYING vec2 vUv2;
VARYING vec2 vUv3;
