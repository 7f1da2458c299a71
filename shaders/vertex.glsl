// The vertex stage of OpenGL 1.x: transform, texture coordinate generation, lighting and clipping.

layout(location = 0) in vec4 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_texcoord;
// Bits for the attributes that a display list had not yet set at this vertex.
layout(location = 4) in float a_inherited;
// The corner of its triangle, plus four times the bits of the edges that lie inside the polygon.
layout(location = 5) in float a_outline;

// The columns of projection times modelview, of modelview, of the texture matrix, and of the normal matrix.
uniform vec4 u_transform[15];
// The current normal with the point size, the current colour, and the current texture coordinate.
uniform vec4 u_current[3];
uniform vec4 u_texgen_plane[2];
#if CLIP_PLANE_COUNT > 0
uniform vec4 u_clip_plane[CLIP_PLANE_COUNT];
out float gl_ClipDistance[CLIP_PLANE_COUNT];
#endif

mat4 matrix(int first) {
    return mat4(u_transform[first], u_transform[first + 1], u_transform[first + 2], u_transform[first + 3]);
}

// Whether the normal (0), the colour (1) or the texture coordinate (2) is the current one.
bool is_current(int which) {
    return (ARRAYS >> which & 1) == 0 || (INHERITS != 0 && (int(a_inherited) >> which & 1) != 0);
}

float generate(int mode, int axis, float given, vec4 eye, vec3 normal) {
    if (mode == OBJECT_LINEAR) return dot(u_texgen_plane[axis], a_position);
    if (mode == EYE_LINEAR) return dot(u_texgen_plane[axis], eye);
    if (mode != SPHERE_MAP) return given;
    vec3 reflected = reflect(normalize(eye.xyz), normal);
    return reflected[axis] / (2.0 * length(reflected + vec3(0.0, 0.0, 1.0))) + 0.5;
}

void main() {
    gl_Position = matrix(0) * a_position;
#if DRAWS_POINTS
    gl_PointSize = u_current[0].w;
#endif
    vec4 eye = matrix(4) * a_position;
    vec4 color = is_current(1) ? u_current[1] : a_color;
    mat3 normal_matrix = mat3(u_transform[12].xyz, u_transform[13].xyz, u_transform[14].xyz);
    vec3 normal = normal_matrix * (is_current(0) ? u_current[0].xyz : a_normal);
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

#if TEXTURE_MODE != 0 || MAPS != 0
    vec2 given = is_current(2) ? u_current[2].st : a_texcoord;
    float s = generate(TEXGEN_S, 0, given.s, eye, normal);
    float t = generate(TEXGEN_T, 1, given.t, eye, normal);
    v_texcoord = (matrix(8) * vec4(s, t, 0.0, 1.0)).stq;
#endif
#if FOG_MODE != 0
    v_fog_distance = eye.z;
#endif
#if CLIP_PLANE_COUNT > 0
    for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) gl_ClipDistance[plane] = dot(u_clip_plane[plane], eye);
#endif
#if OUTLINED_FACES != 0
    v_barycentric = vec3(equal(ivec3(int(a_outline) & 3), ivec3(0, 1, 2)));
    v_inner_edges = int(a_outline) >> 2;
#endif
}
