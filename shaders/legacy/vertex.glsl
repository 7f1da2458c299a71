// The vertex stage of OpenGL 1.x: transform, texture coordinate generation, lighting and clipping.
// `whole.glsl` or `rebuild.glsl` follows it, and feeds it.
//
// A FINISHED vertex has been through all that in `legacy/processor/`. Its normal holds its secondary colour.

struct Vertex {
    vec4 position;
    vec3 normal;
    vec4 color;
    vec2 texcoord;
    // Bits for the attributes that a display list had not yet set at this vertex.
    float inherited;
#if HAS_EXTRA
    // First r and q, the edge flag and the distance for fog; then the coordinates of the other units.
    mat4 extra;
#endif
};

#if HAS_EXTRA
#define AND_EXTRA(extra) , extra
#else
#define AND_EXTRA(extra)
#endif

// Passes over the same faces must agree on their depths.
invariant gl_Position;

// The first is projection times modelview. With spans, `whole.glsl` sets them for each vertex.
#if HAS_SPANS
mat4 u_to_clip, u_modelview;
mat3 u_normal_matrix;
#else
uniform mat4 u_to_clip, u_modelview;
uniform mat3 u_normal_matrix;
#endif
uniform float u_point_size;
uniform vec3 u_current_normal;
uniform vec4 u_current_color;
#if UNIT_COUNT > 0
uniform vec4 u_current_texcoords[UNIT_COUNT];
uniform mat4 u_texture_matrices[UNIT_COUNT];
// A column for each of s, t, r and q.
uniform mat4 u_texture_planes[UNIT_COUNT];
#endif
#if CLIP_PLANE_COUNT > 0
uniform vec4 u_clip_planes[CLIP_PLANE_COUNT];
#if !CLIPS_FRAGMENTS
out float gl_ClipDistance[CLIP_PLANE_COUNT];
#endif
#endif

#if CORNERS == 0
#define GIVE(name, value) name = value
#define GIVE_SHADED GIVE
#else
// A rebuilt vertex is a blend of its primitive's.
float weight, shading_weight;
bool is_first = true;
#define ADD_SHARE(name, share) name = is_first ? share : name + share
#define GIVE(name, value) ADD_SHARE(name, weight * (value))
#define GIVE_SHADED(name, value) ADD_SHARE(name, shading_weight * (value))
#endif

// The bits of `inherited`. Those of the other units follow.
const int NORMAL = 1, COLOR = 2, TEXCOORD = 4;

bool is_current(Vertex vertex, int has_array, int bit) {
    return has_array == 0 || (INHERITS != 0 && (int(vertex.inherited) & bit) != 0);
}

float generate(int mode, int axis, vec4 plane, float given, vec4 object, vec4 eye, vec3 normal) {
    if (mode == OBJECT_LINEAR) return dot(plane, object);
    if (mode == EYE_LINEAR) return dot(plane, eye);
    if (mode != SPHERE_MAP) return given;
    vec3 reflected = reflect(normalize(eye.xyz), normal);
    return reflected[axis] / (2.0 * length(reflected + vec3(0.0, 0.0, 1.0))) + 0.5;
}

#if UNIT_COUNT > 0
vec3 texcoord_of(int unit, Vertex vertex, vec4 eye, vec3 normal) {
    vec4 own = vec4(vertex.texcoord, 0.0, 1.0);
#if HAS_EXTRA
    own = unit == 0 ? vec4(own.st, vertex.extra[0].xy) : vertex.extra[unit];
#endif
    vec4 given = is_current(vertex, unit == 0 ? HAS_TEXCOORDS : HAS_EXTRA, TEXCOORD << unit) ? u_current_texcoords[unit] : own;
#if TEXGEN_S + TEXGEN_T + TEXGEN_R + TEXGEN_Q != 0
    ivec4 modes = OF_UNIT(ivec4(TEXGEN_S, TEXGEN_T, TEXGEN_R, TEXGEN_Q));
    for (int axis = 0; axis < 4; axis++) {
        given[axis] = generate(modes[axis], axis & 1, u_texture_planes[unit][axis], given[axis], vertex.position, eye, normal);
    }
#endif
    return (u_texture_matrices[unit] * given).stq;
}
#endif

void shade(Vertex vertex) {
    vec4 eye = u_modelview * vertex.position;
    vec4 color = is_current(vertex, HAS_COLORS, COLOR) ? u_current_color : vertex.color;
    vec3 normal = u_normal_matrix * (is_current(vertex, HAS_NORMALS, NORMAL) ? u_current_normal : vertex.normal);
#if NORMALIZE
    normal *= inversesqrt(max(dot(normal, normal), 1e-37));
#endif

#if LIT_AT_VERTEX
#if FINISHED
    Lit front = Lit(color, normal);
#else
    Lit front = light_side(0, eye.xyz / eye.w, normal, color);
#endif
    GIVE_SHADED(v_color, front.primary);
#if SEPARATE_SPECULAR
    GIVE_SHADED(v_secondary, front.secondary);
#endif
#if TWO_SIDED
    Lit back = light_side(1, eye.xyz / eye.w, -normal, color);
    GIVE_SHADED(v_back_color, back.primary);
#if SEPARATE_SPECULAR
    GIVE_SHADED(v_back_secondary, back.secondary);
#endif
#endif
#elif !LIGHTING
    GIVE_SHADED(v_color, clamp(color, 0.0, 1.0));
#elif defined(HAS_COLOR_VARYING)
    GIVE_SHADED(v_color, color);
#endif

#if LIT_AT_PIXEL && !DERIVED_NORMALS
    GIVE_SHADED(v_normal, normal);
#endif
#ifdef HAS_POSITION_VARYING
    GIVE(v_position, eye.xyz / eye.w);
#endif

#if UNIT_COUNT > 0
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        vec3 texcoord = texcoord_of(unit, vertex, eye, normal);
        GIVE(v_texcoord[unit], texcoord);
#if CUSTOM_TEXTURES
        if (unit == 0) GIVE(v_inside_texcoord, texcoord);
#endif
    }
#endif
#if FOG_MODE != 0 && FINISHED
    GIVE(v_fog_distance, vertex.extra[0].w);
#elif FOG_MODE != 0
    GIVE(v_fog_distance, eye.z);
#endif
}

// The clip planes see `eye`, and let zero pass.
void place(vec4 clip, vec4 eye) {
    gl_Position = clip;
#if CLAMPS_DEPTH
    v_depth = clip.z;
    gl_Position.z = 0.0;
#elif REVERSES_DEPTH
    gl_Position.z = -clip.z;
#endif
#if CLIPS_FRAGMENTS
    v_eye = eye;
#elif CLIP_PLANE_COUNT > 0
    for (int plane = 0; plane < CLIP_PLANE_COUNT; plane++) gl_ClipDistance[plane] = dot(u_clip_planes[plane], eye);
#endif
}
