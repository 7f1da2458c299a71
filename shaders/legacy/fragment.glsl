// The fragment stage of OpenGL 1.x: texturing, fog and the alpha test. It adds lighting for each pixel.

uniform vec3 u_fog_color;
// The scale is 1 / (end - start).
uniform float u_fog_density, u_fog_end, u_fog_scale;
uniform float u_alpha_reference;

layout(location = 0) out vec4 o_color;
#if DRAWS_FRONT
layout(location = 1) out vec4 o_front_color;
#endif

#if CLIPS_FRAGMENTS
uniform vec4 u_clip_planes[CLIP_PLANE_COUNT];
#endif

#if CLAMPS_DEPTH
uniform vec2 u_depth_range;
// The factor, and the units as a depth.
uniform vec2 u_fill_offset;

float clamped_depth() {
    float depth = v_depth * gl_FragCoord.w;
    depth += u_fill_offset.x * max(abs(dFdx(depth)), abs(dFdy(depth))) + u_fill_offset.y;
    return mix(u_depth_range.x, u_depth_range.y, clamp(0.5 * depth + 0.5, 0.0, 1.0));
}
#endif

// A custom shading follows this file, and defines these.
#if CUSTOM_SHADING != 0
#if LIT_AT_PIXEL
// The unit normal to light a pixel with. The one given is that of the side that is lit, or zero with DERIVED_NORMALS.
vec3 custom_normal(vec3 normal, bool is_front);
#endif
// Changes the primary and the secondary colour, before the texture units do.
void custom_colors(inout vec4 color, inout vec3 secondary);
// The colour to show for the sum of those two, before fog.
vec3 custom_sum(vec3 sum);
// Whether to keep a fragment that has passed the alpha test.
bool custom_test(float depth);
#endif

#if LIT_AT_PIXEL
Lit light_pixel(bool is_front) {
    bool is_back = TWO_SIDED != 0 && !is_front;
    vec3 position = vec3(0.0);
    vec4 color = vec4(1.0);
#ifdef HAS_POSITION_VARYING
    position = v_position;
#endif
#ifdef HAS_COLOR_VARYING
    color = v_color;
#endif
#if DERIVED_NORMALS
    vec3 normal = vec3(0.0);
#else
    vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-37)) * (is_back ? -1.0 : 1.0);
#endif
#if CUSTOM_SHADING != 0
    normal = custom_normal(normal, is_front);
#endif
#if SIDES_DIFFER
    if (is_back) return light_side(1, position, normal, color);
#endif
    return light_side(0, position, normal, color);
}
#endif

#if FOG_MODE != 0
float visibility() {
    float range = abs(v_fog_distance);
    float depth = u_fog_density * range;
    if (FOG_MODE == FOG_LINEAR) return (u_fog_end - range) * u_fog_scale;
    return exp(FOG_MODE == FOG_EXP ? -depth : -depth * depth);
}
#endif

#if OUTLINED_FACES != 0
// Polygons reach the GPU as triangles, whose inner edges must not show in an outline. Along an edge, the weight of
// the opposite corner is zero at both ends, and so exactly zero between them.
bool is_inside_polygon(bool is_front) {
    int side = is_front ? 0 : 1;
    if ((OUTLINED_FACES >> side & 1) == 0) return false;
    bvec3 is_inner = notEqual(ivec3(v_inner_edges) & ivec3(1, 2, 4), ivec3(0));
    // A corner is drawn as a point if the edge that starts at it is on the outline.
    if ((DOTTED_FACES >> side & 1) != 0) return dot(vec3(is_inner), v_barycentric) > 0.5;
    vec3 is_on_edge = vec3(equal(v_barycentric.zxy, vec3(0.0)));
    return dot(is_on_edge, vec3(is_inner)) > 0.0 && dot(is_on_edge, vec3(not(is_inner))) == 0.0;
}
#endif

void main() {
#if CORNERS != 0
    bool is_front = v_is_front != 0;
#else
    // Some Adreno drivers get this wrong in any other function.
    bool is_front = gl_FrontFacing;
#endif
    vec3 secondary = vec3(0.0);
#if LIT_AT_PIXEL
    Lit lit = light_pixel(is_front);
    vec4 color = lit.primary;
    secondary = lit.secondary;
#elif LIT_AT_VERTEX && TWO_SIDED
    vec4 color = is_front ? v_color : v_back_color;
#if SEPARATE_SPECULAR
    secondary = is_front ? v_secondary : v_back_secondary;
#endif
#else
    vec4 color = v_color;
#if LIT_AT_VERTEX && SEPARATE_SPECULAR
    secondary = v_secondary;
#endif
#endif

#if PICTURE == COLORS
    color = picture_texel();
#endif
#if CUSTOM_SHADING != 0
    custom_colors(color, secondary);
#endif
#if TEXTURE_MODES != 0
    color = apply_textures(color);
#endif
#if CUSTOM_SHADING != 0
    color.rgb = custom_sum(color.rgb + secondary);
#else
    color.rgb = min(color.rgb + secondary, 1.0);
#endif
#if FOG_MODE != 0
    color.rgb = mix(u_fog_color, color.rgb, clamp(visibility(), 0.0, 1.0));
#endif

#if SMOOTHED != 0
    float covered = coverage();
    if (covered <= 0.0) discard;
    color.a *= covered;
#endif
#if STIPPLED_FACES != 0
    if ((STIPPLED_FACES >> (is_front ? 0 : 1) & 1) != 0 && !is_in_stipple()) discard;
#endif

#if PICTURE == DEPTHS
    float depth = dot(round(picture_texel().gba * 255.0), vec3(1.0, 256.0, 65536.0)) / 16777215.0;
    gl_FragDepth = depth;
#elif CLAMPS_DEPTH
    float depth = clamped_depth();
    gl_FragDepth = depth;
#else
    float depth = gl_FragCoord.z;
#endif
#if CLIPS_FRAGMENTS
    for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) {
        if (dot(u_clip_planes[plane], v_eye) < 0.0) discard;
    }
#endif
#if ALPHA_TEST != 0
    // Bits 0, 1 and 2 of OpenGL's constant pass a lesser, an equal and a greater alpha, compared in eight bits.
    int order = int(sign(round(color.a * 255.0) - round(u_alpha_reference * 255.0)));
    if ((ALPHA_TEST >> (order + 1) & 1) == 0) discard;
#endif
#if CUSTOM_SHADING != 0
    if (!custom_test(depth)) discard;
#endif
#if OUTLINED_FACES != 0
    if (is_inside_polygon(is_front)) discard;
#endif
#if LOGIC_OP != 0
    color = apply_logic(color);
#endif
    o_color = color;
#if DRAWS_FRONT
    o_front_color = color;
#endif
}
