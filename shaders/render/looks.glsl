// The viewer's looks. Each takes the place of OpenGL's lighting equation, in either stage, in the eye's coordinates.
// `render/look.rs` has the same numbers, and fills `u_look`.

#if CUSTOM_LIGHTING

#define STUDIO 1
#define UNLIT 2
#define MATCAP 3
#define NORMALS 4
#define ZEBRA 5

uniform vec4 u_look[4];
#define KEY u_look[0].xyz
#define EXPOSURE u_look[0].w
#define TO_MODEL mat3(u_look[1].xyz, u_look[2].xyz, u_look[3].xyz)

// Roughness and metalness, and what a map has in their place.
uniform vec2 u_physical;
vec2 mapped_physical = vec2(-1.0);

// These two follow the sRGB curve to within 2/255, with no power, which is slow on a software renderer.
vec3 to_linear(vec3 color) {
    return color * color * (0.7 + 0.3 * color);
}

vec3 to_display(vec3 light) {
    vec3 root = sqrt(light);
    return root * inversesqrt(0.7 + 0.3 * root);
}

vec3 albedo(vec3 color) {
    // Dark paint gets more light, as a photographer would give it, and pale paint leaves room for a highlight.
    // A texture is to be seen as it was painted, so it gets next to none of that.
    float dark = 1.0 - min(max(max(color.r, color.g), color.b), 1.0), pale = min(min(color.r, color.g), min(color.b, 1.0));
    float gain = DIFFUSE_MAP != 0 ? 1.0 + 0.2 * dark * dark : 1.15 + 1.5 * dark * dark - 0.45 * pale;
    return LOOK == STUDIO ? to_linear(color) * gain : LOOK == UNLIT ? color : vec3(1.0);
}

// A map gets that treatment in place of the colour that tints it.
vec3 base_color(vec3 color) {
    return DIFFUSE_MAP != 0 ? to_linear(color) : albedo(color);
}

vec3 emitted(vec3 color) {
    return LOOK == STUDIO ? to_linear(color) : LOOK == UNLIT ? color : vec3(0.0);
}

vec3 tone_map(vec3 light) {
#if LOOK == UNLIT
    return min(light * to_display(vec3(EXPOSURE)), 1.0);
#elif LOOK == NORMALS
    return light;
#else
    // Above a knee the brightest channel bends towards 1 and the hue stays. Only what is far too bright turns white.
    const float KNEE = LOOK == STUDIO && DIFFUSE_MAP != 0 ? 0.9 : 0.72, ROOM = 1.0 - KNEE;
    light *= EXPOSURE;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float over = (peak - KNEE) / ROOM, bent = 1.0 - ROOM / (1.0 + over + over * over), excess = max(peak - 1.3, 0.0);
    return to_display(mix(light * (bent / peak), vec3(bent), excess / (excess + 2.5)));
#endif
}

// A warm key that the user aims, a cool fill from the other side, a rim from behind, and a pale sky over a dark floor.
const vec3 KEY_COLOR = vec3(1.24, 1.2, 1.14);
const vec3 FILL_LIGHT = vec3(0.56, -0.1, 0.822), FILL_COLOR = vec3(0.23, 0.26, 0.31);
const vec3 RIM = vec3(0.66, 0.4, -0.636), RIM_COLOR = vec3(1.1, 1.2, 1.4);
const vec3 SKY = vec3(0.68, 0.7, 0.74), FLOOR = vec3(0.055, 0.053, 0.052);

// Each light falls off with the square of the cosine. Lambert's law alone, once it is encoded for a display, leaves
// the faces of a pale model nearly one tone.
vec3 irradiance(vec3 normal) {
    vec3 facing = max(normal * mat3(KEY, FILL_LIGHT, RIM), 0.0);
    // The sky, and a little light from the camera, which rounds off whatever faces it.
    vec2 near = vec2(0.5 + 0.5 * normal.y, normal.z * normal.z);
    near *= near;
    near *= near;
    vec3 light = mix(FLOOR, SKY, near.x) + 0.36 * near.y + mat3(KEY_COLOR, FILL_COLOR, RIM_COLOR) * (facing * facing);
#if DIFFUSE_MAP
    // A texture has its own light and shade painted in. It is lit more evenly, and by about 1 where it faces the camera.
    light = 1.5 * light / (light + 0.4);
#endif
    return light;
}

// Blinn-Phong, from the key. A wide highlight is dimmed, as it has the same light to spread.
vec3 highlight(vec3 normal, vec3 to_eye, float shininess) {
    float gain = min((shininess + 2.0) / 22.0, 2.0) * clamp(4.0 * dot(normal, KEY), 0.0, 1.0);
    return KEY_COLOR * gain * power(dot(normal, normalize(KEY + to_eye)), shininess);
}

// The same lights as round panels in a room, seen along a ray that a rough surface spreads.
vec3 environment(vec3 ray, float roughness) {
    const vec3 SIZES = vec3(0.07, 0.1, 0.05);
    float blur = 0.004 + 1.1 * roughness * roughness * roughness;
    vec3 apart = 1.0 - ray * mat3(KEY, FILL_LIGHT, RIM);
    vec3 tails = max(apart - SIZES, 0.0) / blur + 1.0;
    vec3 panels = 0.4 / ((SIZES + 0.5 * blur) * tails * tails * tails);
    float horizon = 0.03 + 1.2 * roughness, above = smoothstep(-horizon, horizon, ray.y + 0.25);
    vec3 room = mix(FLOOR * (2.6 + 1.5 * ray.y), SKY * (0.62 - 0.42 * ray.y + 0.25 * ray.z), above);
    return room + mat3(KEY_COLOR, FILL_COLOR, RIM_COLOR) * panels;
}

Lit light_physically(vec3 normal, vec3 to_eye, vec4 base) {
    vec2 physical = clamp(mix(u_physical, mapped_physical, step(0.0, mapped_physical)), 0.0, 1.0);
    float roughness = physical.x, metal = physical.y;
    vec3 mirrored = environment(reflect(-to_eye, normal), roughness);
    // Schlick's approximation of Fresnel's term, weakened by roughness.
    float grazing = power(1.0 - max(dot(normal, to_eye), 0.0), 5.0) * (1.0 - roughness) * (1.0 - roughness);
    float uncolored = mix(0.04 * (1.0 - metal), 1.0, grazing);
    vec3 colored = mix(irradiance(normal), mirrored, metal) * (1.0 - uncolored);
    return Lit(vec4(base_color(base.rgb) * colored, base.a), mirrored * uncolored);
}

// Wax, in the same light from wherever it is seen.
vec3 matcap(vec3 normal) {
    float lit = smoothstep(-0.5, 1.0, dot(normal, KEY)), edge = 1.0 - max(normal.z, 0.0);
    vec3 wax = mix(vec3(0.07, 0.022, 0.014), vec3(0.62, 0.33, 0.2), lit * lit * (1.0 - 0.5 * edge * edge));
    vec3 sheen = 0.1 * highlight(normal, vec3(0.0, 0.0, 1.0), 14.0) + 0.13 * highlight(normal, vec3(0.0, 0.0, 1.0), 90.0);
    return wax + sheen + vec3(0.2, 0.24, 0.32) * edge * edge * max(dot(normal, FILL_LIGHT), 0.0);
}

// The mirror image of a striped room. A kink in a stripe shows one in the normals, and a jump an edge.
vec3 zebra(vec3 normal, vec3 to_eye) {
    float stripe = 4.0 * asin(clamp(reflect(-to_eye, normal).y, -1.0, 1.0)), blur = 0.02;
#if IS_FRAGMENT
    blur = clamp(2.0 * fwidth(stripe), 1e-3, 0.4);
#endif
    float white = smoothstep(0.5 - blur, 0.5 + blur, abs(2.0 * fract(stripe) - 1.0));
    return vec3(mix(0.01, 0.9, white) * (0.6 + 0.4 * normal.z));
}

Lit light_side(int side, vec3 position, vec3 normal, vec4 color) {
    vec4 base = property(side, DIFFUSE, u_diffuse[side], color);
    vec3 to_eye = LOCAL_VIEWER != 0 ? -normalize(position) : vec3(0.0, 0.0, 1.0);
    Lit lit = Lit(base, vec3(0.0));
#if LOOK == STUDIO && PHYSICAL
    lit = light_physically(normal, to_eye, base);
#elif LOOK == STUDIO
    lit.primary.rgb = base_color(base.rgb) * irradiance(normal);
    lit.secondary = u_specular[side].rgb * highlight(normal, to_eye, u_shininess[side]);
#elif LOOK == MATCAP
    lit.primary.rgb = matcap(normal);
#elif LOOK == NORMALS
    lit.primary.rgb = 0.5 + 0.5 * normalize(TO_MODEL * normal);
#elif LOOK == ZEBRA
    lit.primary.rgb = zebra(normal, to_eye);
#endif
#if !CUSTOM_TEXTURES
    lit.primary.rgb += emitted(u_emission[side].rgb);
#endif
    return Lit(max(lit.primary, 0.0), max(lit.secondary, 0.0));
}
#endif
