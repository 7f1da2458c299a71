// The parts of the fragment stage that go by a pixel's place: rectangles, smoothing, stipple and logic operations.

// How many samples lie along a pixel.
uniform float u_scale;

vec2 own_pixel() {
    return gl_FragCoord.xy / u_scale;
}

#if PICTURE != 0
uniform sampler2D u_picture;
// Its origin, and its zoom.
uniform vec4 u_picture_place;

vec4 picture_texel() {
    vec2 texel = (own_pixel() - u_picture_place.xy) / u_picture_place.zw;
    return texelFetch(u_picture, clamp(ivec2(texel), ivec2(0), textureSize(u_picture, 0) - 1), 0);
}
#endif

#if SMOOTHED == 1
// A disc whose edge is taken to be straight within a pixel. One smaller than a pixel is fainter instead.
float coverage() {
    float radius = v_shape.z;
    return min(max(radius, 0.5) + 0.5 - distance(own_pixel(), v_shape.xy), 1.0) * min(3.0 * radius * radius, 1.0);
}
#elif SMOOTHED == 2
// The overlap of a rectangle with a pixel that is turned the same way.
float coverage() {
    vec2 span = v_shape.zw - v_shape.xy, along = normalize(span), place = own_pixel() - v_shape.xy - 0.5 * span;
    vec2 halves = vec2(0.5 * length(span), v_shape_end.x);
    vec2 offset = abs(vec2(dot(place, along), place.x * along.y - place.y * along.x));
    vec2 overlap = clamp(halves + 0.5 - offset, vec2(0.0), min(2.0 * halves, 1.0));
    return overlap.x * overlap.y;
}
#elif SMOOTHED == 3
// The signed area of the unit square that lies below an edge.
float area_below(vec2 from, vec2 to) {
    vec2 xs = clamp(vec2(from.x, to.x), 0.0, 1.0);
    if (xs.x == xs.y) return 0.0;
    vec2 ys = from.y + (to.y - from.y) * (xs - from.x) / (to.x - from.x), inside = clamp(ys, 0.0, 1.0);
    vec2 integrals = 0.5 * inside * inside + max(ys - 1.0, 0.0);
    bool is_level = abs(ys.y - ys.x) < 1e-3;
    return (xs.y - xs.x) * (is_level ? 0.5 * (inside.x + inside.y) : (integrals.y - integrals.x) / (ys.y - ys.x));
}

// It is exact, so that neighbours add up to a whole pixel.
float coverage() {
    vec2 corner = own_pixel() - 0.5, a = v_shape.xy - corner, b = v_shape.zw - corner, c = v_shape_end - corner;
    float area = abs(area_below(a, b) + area_below(b, c) + area_below(c, a));
    return area < 1e-3 ? 0.0 : min(area, 1.0);
}
#endif

#if STIPPLED_FACES != 0
// Each row's bytes, with the leftmost pixel in the highest bit.
uniform vec4 u_stipple[32];

bool is_in_stipple() {
    ivec2 place = ivec2(own_pixel()) & 31;
    return (int(u_stipple[place.y][place.x >> 3]) << (place.x & 7) & 128) != 0;
}
#endif

#if LOGIC_OP != 0
uniform sampler2D u_below;

vec4 apply_logic(vec4 color) {
#if BLENDS_LOGIC
    ivec4 source = 255 * ivec4(round(color)), below = ivec4(0);
#else
    ivec4 source = ivec4(round(color * 255.0));
    ivec4 below = ivec4(round(texelFetch(u_below, ivec2(gl_FragCoord.xy), 0) * 255.0));
#endif
    // The lowest bits of OpenGL's constant are its truth table.
    ivec4 table = -(ivec4(LOGIC_OP) >> ivec4(0, 1, 2, 3) & 1);
    ivec4 bits = table.x & source & below | table.y & source & ~below | table.z & ~source & below | table.w & ~source & ~below;
    return vec4(bits & 255) / 255.0;
}
#endif
