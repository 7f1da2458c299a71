// The lighting equation of OpenGL 1.x (section 2.13 of the 1.5 specification), for either stage.
// `legacy/shading/` defines the names in capitals and fills the uniforms.

#if LIGHTING

uniform vec3 u_scene_ambient;
// The material of the front, and of the back. Where spans differ in it, `whole.glsl` sets it for each vertex.
#if SPAN_MATERIALS
vec4 u_ambient[2], u_diffuse[2], u_specular[2], u_emission[2];
float u_shininess[2];
#else
uniform vec4 u_ambient[2], u_diffuse[2], u_specular[2], u_emission[2];
uniform float u_shininess[2];
#endif

#if LIGHT_COUNT > 0
uniform vec3 u_light_ambient[LIGHT_COUNT], u_light_diffuse[LIGHT_COUNT], u_light_specular[LIGHT_COUNT];
// A position, or the direction towards a light that has none.
uniform vec3 u_light_place[LIGHT_COUNT];
uniform vec3 u_light_attenuation[LIGHT_COUNT], u_spot_direction[LIGHT_COUNT];
uniform float u_spot_cosine[LIGHT_COUNT], u_spot_exponent[LIGHT_COUNT];
#endif

// The bits of each side in COLOR_MATERIAL.
const int AMBIENT = 1, DIFFUSE = 2, SPECULAR = 4, EMISSION = 8;

struct Lit {
    vec4 primary;
    vec3 secondary;
};

// A property of a side's material, or the vertex colour where colour material replaces it.
vec4 property(int side, int bit, vec4 stated, vec4 color) {
    return (COLOR_MATERIAL >> 4 * side & bit) != 0 ? color : stated;
}

// GLSL leaves pow(0, 0) undefined, and OpenGL's lighting needs it to be 1.
float power(float base, float exponent) {
    return exponent == 0.0 ? 1.0 : pow(max(base, 0.0), exponent);
}

#if !CUSTOM_LIGHTING
Lit light_side(int side, vec3 position, vec3 normal, vec4 color) {
    vec3 ambient = u_scene_ambient;
    vec3 diffuse = vec3(0.0);
    vec3 specular = vec3(0.0);
#if LIGHT_COUNT > 0
    vec3 to_eye = LOCAL_VIEWER != 0 ? -normalize(position) : vec3(0.0, 0.0, 1.0);
    for (int light = 0; light < LIGHT_COUNT; light++) {
        vec3 to_light = u_light_place[light];
        float strength = 1.0;
        if ((POSITIONAL_LIGHTS >> light & 1) != 0) {
            to_light -= position;
            float range = length(to_light);
            to_light /= range;
            strength /= dot(u_light_attenuation[light], vec3(1.0, range, range * range));
        }
        if ((SPOT_LIGHTS >> light & 1) != 0) {
            float alignment = dot(-to_light, u_spot_direction[light]);
            strength *= alignment >= u_spot_cosine[light] ? power(alignment, u_spot_exponent[light]) : 0.0;
        }
        float incidence = dot(normal, to_light);
        ambient += strength * u_light_ambient[light];
        diffuse += strength * max(incidence, 0.0) * u_light_diffuse[light];
        if ((SPECULAR_LIGHTS >> light & 1) != 0) {
            float highlight = power(dot(normal, normalize(to_light + to_eye)), u_shininess[side]);
            specular += (incidence > 0.0 ? strength * highlight : 0.0) * u_light_specular[light];
        }
    }
#endif
    vec4 base = property(side, DIFFUSE, u_diffuse[side], color);
    vec3 primary = ambient * property(side, AMBIENT, u_ambient[side], color).rgb + diffuse * base.rgb;
    specular *= property(side, SPECULAR, u_specular[side], color).rgb;
#if !CUSTOM_TEXTURES
    // A custom shading adds the emission after its textures.
    primary += property(side, EMISSION, u_emission[side], color).rgb;
#endif
#if !SEPARATE_SPECULAR
    primary += specular;
    specular = vec3(0.0);
#endif
    return Lit(clamp(vec4(primary, base.a), 0.0, 1.0), clamp(specular, 0.0, 1.0));
}
#endif

#endif
