// The maps of a model's material, and flat normals, as the functions that `legacy/fragment.glsl` calls.
// `render/shading.rs` defines the names of the maps and fills the uniforms.

// What becomes of a map's colour, of emitted light and of the sum. A look has its own.
#if !CUSTOM_LIGHTING
#define albedo(color) (color)
#define emitted(color) (color)
#define tone_map(light) min(light, 1.0)
#endif
#define LIT_PHYSICALLY (CUSTOM_LIGHTING && PHYSICAL)

// -1 if the projection mirrors, and 1 if not.
uniform float u_handedness;

#if CUSTOM_TEXTURES
uniform sampler2D u_diffuse_map, u_specular_map, u_emission_map, u_opacity_map, u_normal_map;
// The scale and the offset of each map.
uniform vec4 u_diffuse_transform, u_specular_transform, u_emission_transform, u_opacity_transform, u_normal_transform;
uniform sampler2D u_roughness_map, u_metallic_map;
uniform vec4 u_roughness_transform, u_metallic_transform;
uniform float u_normal_strength;

vec2 map_coordinate(vec4 transform) {
    return v_texcoord[0].st / v_texcoord[0].p * transform.xy + transform.zw;
}

// A map is read inside the face, and so inside its island of an atlas.
vec4 texel(sampler2D map, vec4 transform) {
    vec2 middle = map_coordinate(transform);
    vec2 inside = v_inside_texcoord.st / v_inside_texcoord.p * transform.xy + transform.zw;
    // Mipmaps err towards blur, most of all on a slanting face. A look takes them half a level finer.
    const float FOOTPRINT = CUSTOM_LIGHTING != 0 ? 0.7 : 1.0;
    vec4 value = textureGrad(map, inside, FOOTPRINT * dFdx(middle), FOOTPRINT * dFdy(middle));
#if CUTOUT
    // From afar, alpha is the share that is covered. From near, it only blurs the edge.
    vec2 texels = fwidth(middle) * vec2(textureSize(map, 0));
    value.a = clamp((value.a - 0.5) / clamp(max(texels.x, texels.y), 1e-4, 1.0) + 0.5, 0.0, 1.0);
#endif
    return value;
}
#endif

#if LIT_AT_PIXEL && NORMAL_MAP
// The directions in which the texture's axes run come from derivatives, so meshes need no tangents.
vec3 apply_normal_map(vec3 normal, float side) {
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
vec3 custom_normal(vec3 normal, bool is_front) {
#if DERIVED_NORMALS
    // This faces the viewer, whichever side is seen.
    normal = normalize(cross(dFdx(v_position), dFdy(v_position))) * u_handedness;
    if (TWO_SIDED == 0 && !is_front) normal = -normal;
#endif
#if NORMAL_MAP
    normal = apply_normal_map(normal, TWO_SIDED != 0 && !is_front ? -1.0 : 1.0);
#endif
    // The look lights the pixel next, and reads these.
#if LIT_PHYSICALLY && ROUGHNESS_MAP
    mapped_physical.x = texel(u_roughness_map, u_roughness_transform).r;
#endif
#if LIT_PHYSICALLY && METALLIC_MAP
    mapped_physical.y = texel(u_metallic_map, u_metallic_transform).r;
#endif
    return normal;
}
#endif

void custom_colors(inout vec4 color, inout vec3 secondary) {
#if DIFFUSE_MAP
    vec4 diffuse = texel(u_diffuse_map, u_diffuse_transform);
    color *= vec4(albedo(diffuse.rgb), diffuse.a);
#endif
#if SPECULAR_MAP && !LIT_PHYSICALLY
    secondary *= texel(u_specular_map, u_specular_transform).rgb;
#endif
#if LIGHTING && EMISSION_MAP
    secondary += emitted(u_emission[0].rgb * texel(u_emission_map, u_emission_transform).rgb);
#elif LIGHTING && CUSTOM_TEXTURES
    secondary += emitted(u_emission[0].rgb);
#endif
#if OPACITY_MAP
    color.a *= texel(u_opacity_map, u_opacity_transform).a;
#endif
}

vec3 custom_sum(vec3 sum) {
    return tone_map(sum);
}
