// The vertex stage of OpenGL 1.x: transform, texture coordinate generation, lighting and clipping.

layout(location = 0) in vec4 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_texcoord;
// Bits for the attributes that a display list had not yet set at this vertex.
layout(location = 4) in float a_inherited;
// The corner of its triangle, plus four times the bits of the edges that lie inside the polygon.
layout(location = 5) in float a_outline;

// Passes over the same faces must agree on their depths.
invariant gl_Position;

// Projection times modelview.
uniform mat4 u_to_clip;
uniform mat4 u_modelview, u_texture_matrix;
uniform mat3 u_normal_matrix;
uniform float u_point_size;
uniform vec3 u_current_normal;
uniform vec4 u_current_color;
uniform vec2 u_current_texcoord;
uniform vec4 u_s_plane, u_t_plane;
#if CLIP_PLANE_COUNT > 0
uniform vec4 u_clip_planes[CLIP_PLANE_COUNT];
out float gl_ClipDistance[CLIP_PLANE_COUNT];
#endif

// The bits of `a_inherited`.
const int NORMAL = 1, COLOR = 2, TEXCOORD = 4;

bool is_current(int has_array, int bit) {
    return has_array == 0 || (INHERITS != 0 && (int(a_inherited) & bit) != 0);
}

float generate(int mode, int axis, vec4 plane, float given, vec4 eye, vec3 normal) {
    if (mode == OBJECT_LINEAR) return dot(plane, a_position);
    if (mode == EYE_LINEAR) return dot(plane, eye);
    if (mode != SPHERE_MAP) return given;
    vec3 reflected = reflect(normalize(eye.xyz), normal);
    return reflected[axis] / (2.0 * length(reflected + vec3(0.0, 0.0, 1.0))) + 0.5;
}

void main() {
    gl_Position = u_to_clip * a_position;
#if DRAWS_POINTS
    gl_PointSize = u_point_size;
#endif
    vec4 eye = u_modelview * a_position;
    vec4 color = is_current(HAS_COLORS, COLOR) ? u_current_color : a_color;
    vec3 normal = u_normal_matrix * (is_current(HAS_NORMALS, NORMAL) ? u_current_normal : a_normal);
#if NORMALIZE
    normal *= inversesqrt(max(dot(normal, normal), 1e-37));
#endif

#if LIT_AT_VERTEX
    Lit front = light_side(0, eye.xyz / eye.w, normal, color);
    v_color = front.primary;
#if SEPARATE_SPECULAR
    v_secondary = front.secondary;
#endif
#if TWO_SIDED
    Lit back = light_side(1, eye.xyz / eye.w, -normal, color);
    v_back_color = back.primary;
#if SEPARATE_SPECULAR
    v_back_secondary = back.secondary;
#endif
#endif
#elif !LIGHTING
    v_color = clamp(color, 0.0, 1.0);
#elif defined(HAS_COLOR_VARYING)
    v_color = color;
#endif

#if LIT_AT_PIXEL && !IMPLICIT_NORMALS
    v_normal = normal;
#endif
#ifdef HAS_POSITION_VARYING
    v_position = eye.xyz / eye.w;
#endif

#if TEXTURE_MODE != 0 || HAS_MAPS
    vec2 given = is_current(HAS_TEXCOORDS, TEXCOORD) ? u_current_texcoord : a_texcoord;
    float s = generate(TEXGEN_S, 0, u_s_plane, given.s, eye, normal);
    float t = generate(TEXGEN_T, 1, u_t_plane, given.t, eye, normal);
    v_texcoord = (u_texture_matrix * vec4(s, t, 0.0, 1.0)).stq;
#endif
#if HAS_MAPS
    v_inside_texcoord = v_texcoord;
#endif
#if FOG_MODE != 0
    v_fog_distance = eye.z;
#endif
#if CLIP_PLANE_COUNT > 0
    for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) gl_ClipDistance[plane] = dot(u_clip_planes[plane], eye);
#endif
#if OUTLINED_FACES != 0
    v_barycentric = vec3(equal(ivec3(int(a_outline) & 3), ivec3(0, 1, 2)));
    v_inner_edges = int(a_outline) >> 2;
#endif
}
