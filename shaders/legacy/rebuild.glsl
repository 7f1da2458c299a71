// The start of the vertex stage, where the driver cannot draw the primitives; see `gpu/emulate.rs`.
//
// Each primitive gets PIECES runs of vertices, and each run becomes one of its edges or corners, or all of it, or
// nothing. A place on the primitive is a weight for each of its corners. Section numbers are those of OpenGL 1.5.

uniform usampler2D u_table;
// In samples, as are the width and the point size.
uniform vec2 u_viewport_size;
uniform float u_line_width, u_is_multisampled;
// 1 if a front face runs anticlockwise, and -1 if not.
uniform float u_front_winding;
// The factor, and the units as a depth, for points, lines and filled polygons.
uniform vec2 u_offsets[3];

// Drivers round a vertex to this many steps in a pixel.
const float SUBPIXELS = 256.0;
// The bit of a triangle that stands for a segment; see `legacy/geometry.rs`.
const uint IS_SEGMENT = 32u;

uvec4 entry(uint at) {
    uint width = uint(textureSize(u_table, 0).x);
    return texelFetch(u_table, ivec2(at % width, at / width), 0);
}

vec4 floats(uint at) {
    return uintBitsToFloat(entry(at));
}

vec3 corner(int number) {
    return vec3(equal(ivec3(number % CORNERS), ivec3(0, 1, 2)));
}

// Shortens a segment to where `distances`, given at the corners, is not negative. Says whether any is left.
bool cut(vec3 distances, inout vec3 start, inout vec3 end) {
    float from = dot(distances, start), to = dot(distances, end);
    if (from < 0.0 && to < 0.0) return false;
    if (from < 0.0) start = mix(start, end, from / (from - to));
    else if (to < 0.0) end = mix(start, end, from / (from - to));
    return true;
}

// The part that shows of one of the primitive's own edges or, after those, of the edge that a clip plane makes.
bool find_edge(int piece, uint inner_edges, mat3x4 clip, mat3x4 eye, out vec3 start, out vec3 end) {
    start = corner(piece);
    end = corner(piece + 1);
    bool shows = (inner_edges >> piece & 1u) == 0u;
#if CLIP_PLANE_COUNT > 0
    if (piece >= 3) {
        vec3 distances = u_clip_planes[piece - 3] * eye;
        shows = false;
        for (int edge = 0; edge < 3; edge++) {
            float from = distances[edge], to = distances[(edge + 1) % 3];
            if ((from < 0.0) == (to < 0.0)) continue;
            vec3 crossing = mix(corner(edge), corner(edge + 1), from / (from - to));
            if (to < 0.0) start = crossing;
            else end = crossing;
            shows = true;
        }
    }
    for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) {
        shows = shows && (plane == piece - 3 || cut(u_clip_planes[plane] * eye, start, end));
    }
#endif
    mat4x3 rows = transpose(clip);
    for (int axis = 0; axis < 3 - DEPTH_CLAMP; axis++) {
        shows = shows && cut(rows[3] + rows[axis], start, end) && cut(rows[3] - rows[axis], start, end);
    }
    return shows;
}

vec2 to_window(vec4 clip) {
    return (clip.xy / clip.w + 1.0) * 0.5 * u_viewport_size;
}

vec4 from_window(vec2 window, float depth, float w) {
    return vec4(2.0 * window / u_viewport_size - 1.0, depth, 1.0) * w;
}

// A line draws each pixel whose diamond it leaves (3.4.1). This moves an end, where needed, so that the pixels whose
// centres the line passes are just those.
vec2 by_diamond_rule(vec2 end, vec2 direction, int major) {
    vec2 from_centre = fract(end) - 0.5;
    bool is_past_centre = from_centre[major] * direction[major] >= 0.0;
    if (!is_past_centre || abs(from_centre.x) + abs(from_centre.y) >= 0.5) return end;
    return end - direction * (abs(from_centre[major]) + 0.5) / abs(direction[major]);
}

// One corner of the quad that stands for a line. Each half of `unit` is 0 or 1.
vec4 line_corner(mat3x4 clip, vec3 start, vec3 end, vec2 unit, float winding, out vec3 weights) {
    vec4 from = clip * start, to = clip * end;
    vec2 origin = to_window(from), direction = to_window(to) - origin;
    vec2 window = unit.x == 0.0 ? origin : to_window(to), left = vec2(-direction.y, direction.x);
    // The way in which values change.
    vec2 gradient = direction;
    if (u_is_multisampled == 0.0) {
        // It is a column or a row of pixels for each one of a thin line (3.4.2).
        int major = abs(direction.x) >= abs(direction.y) ? 0 : 1;
        vec2 first = by_diamond_rule(origin, direction, major), last = by_diamond_rule(to_window(to), direction, major);
        window = unit.x == 0.0 || dot(last - first, direction) < 0.0 ? first : last;
        left[major] = 0.0;
        gradient[1 - major] = 0.0;
    }
    window += normalize(left) * winding * (unit.y - 0.5) * (u_is_multisampled == 0.0 ? max(floor(u_line_width + 0.5), 1.0) : u_line_width);
    float along = dot(window - origin, gradient) / dot(direction, gradient);
    vec2 shares = vec2(1.0 - along, along) / vec2(from.w, to.w);
    float w = 1.0 / max(shares.x + shares.y, 0.5 / max(from.w, to.w));
    weights = mix(start, end, shares.y * w);
    return from_window(window, dot(shares, vec2(from.z, to.z)), w);
}

// Likewise for a point, which is a square of whole pixels (3.3.1).
vec4 point_corner(vec4 centre, vec2 unit, float winding) {
    vec2 low = to_window(centre) - 0.5 * u_point_size;
    if (u_is_multisampled == 0.0) low = floor(low + 0.5 + 0.5 / SUBPIXELS);
    return from_window(low + u_point_size * (winding > 0.0 ? unit : unit.yx), centre.z / centre.w, centre.w);
}

// Polygon offset (3.5.5), as a change of z / w.
float offset(mat3x4 clip, mat3 shape, vec2 amounts) {
    if (amounts.x == 0.0 || determinant(shape) == 0.0) return amounts.y;
    vec2 slopes = abs((transpose(clip)[2] * inverse(shape)).xy) * 2.0 / u_viewport_size;
    return amounts.x * max(slopes.x, slopes.y) + amounts.y;
}

void main() {
    const int RUN = THIN_LINES != 0 ? 2 : 6;
    int piece = gl_VertexID / RUN % PIECES, turn = gl_VertexID % RUN;
    uvec4 primitive = entry(uint(gl_VertexID / (RUN * PIECES)));
    mat3x4 positions = mat3x4(floats(primitive.x), floats(primitive.y), floats(primitive.z));
    mat3x4 clip = mat3x4(u_to_clip * positions[0], u_to_clip * positions[1], u_to_clip * positions[2]);
    mat3x4 eye = u_modelview * positions;
    // From its differences, as a small triangle's determinant would be lost in rounding.
    mat3 shape = mat3(clip[0].xyw, clip[1].xyw, clip[2].xyw);
    float volume = dot(shape[0], cross(shape[1] - shape[0], shape[2] - shape[0]));
    bool is_segment = HAS_SEGMENTS != 0 && (primitive.w & IS_SEGMENT) != 0u, is_polygon = CORNERS == 3 && !is_segment;
    float winding = !is_polygon ? u_front_winding : volume > 0.0 ? 1.0 : -1.0;
    bool is_front = winding == u_front_winding;
    int mode = is_segment ? LINE : is_front ? FRONT_MODE : BACK_MODE;

    // Mesa starts an outline with the edge that closes it, which shows where wide edges overlap.
    if (mode == LINE && is_polygon && piece < 3) piece = (piece + 2) % 3;

    vec3 weights = corner(turn), start, end;
    bool shows = mode == FILL ? piece == 0 && turn < 3 : mode != 0 && find_edge(piece, primitive.w, clip, eye, start, end);
    // Two triangles make the unit square.
    vec2 unit = vec2(turn == 1 || turn == 2 || turn == 4, turn == 2 || turn >= 4);
    vec4 position = vec4(2.0, 2.0, 0.0, 1.0);
    if (!shows) {
        gl_Position = position;
        return;
    } else if (mode == FILL) {
        position = clip[turn];
    } else if (mode == POINT) {
        weights = start;
        position = point_corner(clip * start, unit, winding);
    } else if (THIN_LINES != 0) {
        weights = turn == 0 ? start : end;
        position = clip * weights;
    } else if (to_window(clip * start) != to_window(clip * end)) {
        position = line_corner(clip, start, end, unit, winding, weights);
    }
    if (is_polygon) position.z += position.w * offset(clip, shape, u_offsets[mode - POINT]);
    // Only a filled polygon has yet to be clipped.
    if (mode != FILL && DEPTH_CLAMP == 0) position.z = clamp(position.z, -position.w, position.w);
    place(position, mode == FILL ? eye * weights : vec4(0.0));

    v_is_front = int(is_front);
    for (int at = 0; at < CORNERS; at++) {
        weight = weights[at];
        shading_weight = FLAT_SHADED != 0 ? float(at == CORNERS - 1) : weight;
        if (weight == 0.0 && shading_weight == 0.0) continue;
        uint first = primitive[at];
        vec4 rest = floats(first + 3u);
        shade(Vertex(positions[at], floats(first + 1u).xyz, floats(first + 2u), rest.xy, rest.z
            AND_EXTRA(mat4(floats(first + 4u), floats(first + 5u), floats(first + 6u), floats(first + 7u)))));
        is_first = false;
    }
}
