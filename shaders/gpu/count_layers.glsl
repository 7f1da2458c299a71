// Marks each tile of a depth layer in which anything was drawn; see `gpu/layer_counter.rs`.

#if VERTEX
layout(location = 0) in vec4 a_position;

void main() {
    gl_Position = a_position;
}
#else
uniform sampler2D u_depths;
// The lowest corner of the texels that count, and the corner past the highest.
uniform vec4 u_area;
// The bytes of the mark, with the least first.
uniform vec4 u_mark;

out vec4 o_color;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * TILE;
    ivec2 start = max(corner, ivec2(u_area.xy)), end = min(corner + TILE, ivec2(u_area.zw));
    float nearest = 1.0;
    for (int y = start.y; y < end.y; y++) {
        for (int x = start.x; x < end.x; x++) nearest = min(nearest, texelFetch(u_depths, ivec2(x, y), 0).r);
    }
    if (nearest == 1.0) discard;
    o_color = u_mark / 255.0;
}
#endif
