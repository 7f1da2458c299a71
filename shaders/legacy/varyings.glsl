// What the vertex stage hands to the fragment stage. VARYING is `out` in one and `in` in the other.

#if FLAT_SHADED
#define SHADED flat VARYING
#else
// At the edge of a multisampled face, the middle of a pixel may lie outside it, where a sliver's values run wild.
#define SHADED centroid VARYING
#endif

// A texture unit's four bits of a setting.
#define OF_UNIT(setting) (setting >> 4 * unit & 15)
#define LIT_AT_VERTEX (LIGHTING != 0 && PER_PIXEL == 0)
#define LIT_AT_PIXEL (LIGHTING != 0 && PER_PIXEL != 0)

// Each varying costs a software renderer time for every triangle, so none is declared without need.
#if LIGHTING == 0 || PER_PIXEL == 0 || COLOR_MATERIAL != 0
#define HAS_COLOR_VARYING
SHADED vec4 v_color;
#endif

#if LIT_AT_VERTEX && SEPARATE_SPECULAR
SHADED vec3 v_secondary;
#endif
#if LIT_AT_VERTEX && TWO_SIDED
SHADED vec4 v_back_color;
#if SEPARATE_SPECULAR
SHADED vec3 v_back_secondary;
#endif
#endif

#if LIT_AT_PIXEL && !DERIVED_NORMALS
SHADED vec3 v_normal;
#endif
#if LIT_AT_PIXEL && (LOCAL_VIEWER || POSITIONAL_LIGHTS != 0 || READS_POSITION)
#define HAS_POSITION_VARYING
VARYING vec3 v_position;
#endif

// s, t and q. A custom shading also gets the first unit's at a point inside the face; derivatives need the middle.
#if CUSTOM_TEXTURES
centroid VARYING vec3 v_inside_texcoord;
#endif
#if UNIT_COUNT > 0
VARYING vec3 v_texcoord[UNIT_COUNT];
#endif
#if FOG_MODE != 0
VARYING float v_fog_distance;
#endif

#if OUTLINED_FACES != 0
VARYING vec3 v_barycentric;
flat VARYING int v_inner_edges;
#endif

// The corners of a smooth point, line or triangle, in pixels. A radius or half a width follows the last of fewer.
#if SMOOTHED != 0
flat VARYING vec4 v_shape;
flat VARYING vec2 v_shape_end;
#endif

// For what `gpu/emulate.rs` does in the driver's place.
#if CORNERS != 0
flat VARYING int v_is_front;
#endif
#if CLIPS_FRAGMENTS
VARYING vec4 v_eye;
#endif
#if CLAMPS_DEPTH
VARYING float v_depth;
#endif
