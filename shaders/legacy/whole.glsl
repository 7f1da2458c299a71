// The start of the vertex stage, where the driver draws the primitives as they are.

layout(location = 0) in vec4 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_texcoord;
layout(location = 4) in float a_inherited;
// The corner of its triangle, plus four times the bits of the edges that lie inside the polygon.
layout(location = 5) in float a_outline;
#if HAS_EXTRA
layout(location = 6) in mat4 a_extra;
#endif
#if SMOOTHED != 0
layout(location = 10) in vec4 a_shape;
layout(location = 11) in vec2 a_shape_end;
#endif

// See `legacy/span.rs`.
#if HAS_SPANS
layout(location = 12) in float a_span;
uniform highp sampler2D u_spans;

vec4 of_span(int column) {
    return texelFetch(u_spans, ivec2(column, int(a_span)), 0);
}

void read_span() {
    u_to_clip = mat4(of_span(0), of_span(1), of_span(2), of_span(3));
    u_modelview = mat4(of_span(4), of_span(5), of_span(6), of_span(7));
    u_normal_matrix = mat3(of_span(8).xyz, of_span(9).xyz, of_span(10).xyz);
#if SPAN_MATERIALS
    for (int side = 0; side < 2; side++) {
        u_ambient[side] = of_span(11 + 4 * side);
        u_diffuse[side] = of_span(12 + 4 * side);
        u_specular[side] = of_span(13 + 4 * side);
        u_emission[side] = of_span(14 + 4 * side);
        u_shininess[side] = of_span(19)[side];
    }
#endif
}
#endif

void main() {
#if HAS_SPANS
    read_span();
#endif
    shade(Vertex(a_position, a_normal, a_color, a_texcoord, a_inherited AND_EXTRA(a_extra)));
    place(u_to_clip * a_position, u_modelview * a_position);
#if DRAWS_POINTS
    gl_PointSize = u_point_size;
    // OpenGL drops a point whose centre is out of view, where ES draws the part that shows.
    if (CLIPS_POINTS != 0 && max(abs(gl_Position.x), abs(gl_Position.y)) > gl_Position.w) gl_Position.zw = vec2(2.0, -1.0);
#endif
#if SMOOTHED != 0
    v_shape = a_shape;
    v_shape_end = a_shape_end;
#endif
#if OUTLINED_FACES != 0
    v_barycentric = vec3(equal(ivec3(int(a_outline) & 3), ivec3(0, 1, 2)));
    v_inner_edges = int(a_outline) >> 2;
#endif
}
