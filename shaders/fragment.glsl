// The fragment stage of OpenGL 1.x: texturing, fog and the alpha test. It adds lighting for each pixel, and the maps
// of an OBJ material.

uniform vec3 u_fog_color;
// The scale is 1 / (end - start).
uniform float u_fog_density, u_fog_end, u_fog_scale;
uniform float u_alpha_reference;
// -1 if the projection mirrors, and 1 if not.
uniform float u_handedness;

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

#if HAS_MAPS
uniform sampler2D u_diffuse_map, u_specular_map, u_emission_map, u_opacity_map, u_normal_map;
// The scale and the offset of each map.
uniform vec4 u_diffuse_transform, u_specular_transform, u_emission_transform, u_opacity_transform, u_normal_transform;
uniform sampler2D u_roughness_map, u_metallic_map;
uniform vec4 u_roughness_transform, u_metallic_transform;
uniform float u_normal_strength;

vec2 map_coordinate(vec4 transform) {
    return v_texcoord[0].st / v_texcoord[0].p * transform.xy + transform.zw;
}

vec4 texel(sampler2D map, vec4 transform) {
    vec2 middle = map_coordinate(transform);
    vec2 inside = v_inside_texcoord.st / v_inside_texcoord.p * transform.xy + transform.zw;
    vec4 value = textureGrad(map, inside, dFdx(middle), dFdy(middle));
#if CUTOUT
    // From afar, alpha is the share that is covered. From near, it only blurs the edge.
    vec2 texels = fwidth(middle) * vec2(textureSize(map, 0));
    value.a = clamp((value.a - 0.5) / clamp(max(texels.x, texels.y), 1e-4, 1.0) + 0.5, 0.0, 1.0);
#endif
    return value;
}
#endif

#if PEEL != 0
uniform sampler2D u_nearer_layer, u_own_layer, u_farther_layer;
uniform float u_has_nearer, u_has_farther;

bool is_in_layer(float depth) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float nearer = texelFetch(u_nearer_layer, pixel, 0).r;
#if PEEL == FIND_LAYER
    return u_has_nearer == 0.0 || depth > nearer + 2e-7;
#else
    // The layers share out all depths, so each fragment is drawn once, also one that misses the middle of its pixel.
    float own = texelFetch(u_own_layer, pixel, 0).r, farther = texelFetch(u_farther_layer, pixel, 0).r;
    return (u_has_nearer == 0.0 || depth > 0.5 * (nearer + own)) && (u_has_farther == 0.0 || depth <= 0.5 * (own + farther));
#endif
}
#endif

#if LIT_AT_PIXEL && NORMAL_MAP
// The directions in which the texture's axes run come from derivatives, so meshes need no tangents.
vec3 bend(vec3 normal, float side) {
    vec2 coordinate = map_coordinate(u_normal_transform);
    vec3 across_y = cross(dFdy(v_position), normal), across_x = cross(normal, dFdx(v_position));
    vec2 along_x = dFdx(coordinate), along_y = dFdy(coordinate);
    vec3 tangent = across_y * along_x.s + across_x * along_y.s;
    vec3 bitangent = across_y * along_x.t + across_x * along_y.t;
    vec3 local = texel(u_normal_map, u_normal_transform).xyz * 2.0 - 1.0;
    if (dot(tangent, tangent) == 0.0 || dot(bitangent, bitangent) == 0.0) return normal;
    float strength = side * u_normal_strength * sign(dot(across_y, dFdx(v_position)));
    return normalize(strength * (local.x * normalize(tangent) + local.y * normalize(bitangent)) + local.z * normal);
}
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
#if IMPLICIT_NORMALS
    // This faces the viewer, whichever side is seen.
    vec3 normal = normalize(cross(dFdx(position), dFdy(position))) * u_handedness;
    if (TWO_SIDED == 0 && !is_front) normal = -normal;
#else
    vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-37)) * (is_back ? -1.0 : 1.0);
#endif
#if NORMAL_MAP
    normal = bend(normal, is_back ? -1.0 : 1.0);
#endif
#if PHYSICAL && ROUGHNESS_MAP
    mapped_physical.x = texel(u_roughness_map, u_roughness_transform).r;
#endif
#if PHYSICAL && METALLIC_MAP
    mapped_physical.y = texel(u_metallic_map, u_metallic_transform).r;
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
#if DIFFUSE_MAP
    vec4 diffuse = texel(u_diffuse_map, u_diffuse_transform);
    color *= vec4(albedo(diffuse.rgb), diffuse.a);
#endif
#if SPECULAR_MAP && !PHYSICAL
    secondary *= texel(u_specular_map, u_specular_transform).rgb;
#endif
#if LIGHTING && EMISSION_MAP
    secondary += glow(u_emission[0].rgb * texel(u_emission_map, u_emission_transform).rgb);
#elif LIGHTING && HAS_MAPS
    secondary += glow(u_emission[0].rgb);
#endif
#if OPACITY_MAP
    color.a *= texel(u_opacity_map, u_opacity_transform).a;
#endif
#if TEXTURE_MODES != 0
    color = apply_textures(color);
#endif
    color.rgb = developed(color.rgb + secondary);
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
#if PEEL != 0
    if (!is_in_layer(depth)) discard;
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
