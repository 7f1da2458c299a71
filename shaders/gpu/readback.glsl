// Draws depths, or one bit of a stencil value, as the bytes of a colour with the least first; see `gpu/snapshot.rs`.

#if VERTEX
layout(location = 0) in vec4 a_position;

void main() {
    gl_Position = a_position;
}
#else
#if SAMPLES > 0
uniform sampler2DMS u_depths;
#else
uniform sampler2D u_depths;
#endif
// 0 for depths.
uniform float u_bit;

out vec4 o_color;

void main() {
    float farthest = texelFetch(u_depths, ivec2(gl_FragCoord.xy), 0).r;
#if SAMPLES > 0
    for (int index = 1; index < SAMPLES; index++) {
        farthest = max(farthest, texelFetch(u_depths, ivec2(gl_FragCoord.xy), index).r);
    }
#endif
    uint depth = uint(round(farthest * 16777215.0));
    vec4 bytes = vec4(uvec4(depth >> 16, depth, depth >> 8, depth >> 16) & 255u);
    o_color = (u_bit == 0.0 ? bytes : vec4(u_bit, 0.0, 0.0, 0.0)) / 255.0;
}
#endif
