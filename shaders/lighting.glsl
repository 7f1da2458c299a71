// The lighting equation of OpenGL 1.x (section 2.13 of the 1.5 specification), for either stage.
// `legacy/shading.rs` defines the names in capitals and fills the uniforms.

#if LIGHTING

// Front and then back: ambient, diffuse, specular, and emission with the shininess. Last is the scene's ambient light.
uniform vec4 u_material[9];

#if LIGHT_COUNT > 0
// For each light: ambient, diffuse, specular, position, spot direction with the cosine of its cutoff, and the three
// attenuation factors with the spot exponent.
uniform vec4 u_light[6 * LIGHT_COUNT];
#endif

struct Lit {
    vec4 primary;
    vec3 secondary;
};

// A property of a side's material, or the vertex colour where colour material replaces it.
vec4 property(int side, int index, vec4 color) {
    return (COLOR_MATERIAL >> (4 * side + index) & 1) != 0 ? color : u_material[4 * side + index];
}

// GLSL leaves pow(0, 0) undefined, and OpenGL's lighting needs it to be 1.
float power(float base, float exponent) {
    return exponent == 0.0 ? 1.0 : pow(max(base, 0.0), exponent);
}

Lit light_side(int side, vec3 position, vec3 normal, vec4 color) {
    vec3 ambient = u_material[8].rgb;
    vec3 diffuse = vec3(0.0);
    vec3 specular = vec3(0.0);
#if LIGHT_COUNT > 0
    vec3 to_eye = LOCAL_VIEWER != 0 ? -normalize(position) : vec3(0.0, 0.0, 1.0);
    for (int light = 0; light < LIGHT_COUNT; light++) {
        vec3 to_light = u_light[6 * light + 3].xyz;
        vec4 spot = u_light[6 * light + 4];
        vec4 falloff = u_light[6 * light + 5];
        float strength = 1.0;
        if ((POSITIONAL_LIGHTS >> light & 1) != 0) {
            to_light -= position;
            float range = length(to_light);
            to_light /= range;
            strength /= dot(falloff.xyz, vec3(1.0, range, range * range));
        }
        if ((SPOT_LIGHTS >> light & 1) != 0) {
            float alignment = dot(-to_light, spot.xyz);
            strength *= alignment >= spot.w ? power(alignment, falloff.w) : 0.0;
        }
        float incidence = dot(normal, to_light);
        ambient += strength * u_light[6 * light].rgb;
        diffuse += strength * max(incidence, 0.0) * u_light[6 * light + 1].rgb;
        if ((SPECULAR_LIGHTS >> light & 1) != 0) {
            float highlight = power(dot(normal, normalize(to_light + to_eye)), u_material[4 * side + 3].w);
            specular += (incidence > 0.0 ? strength * highlight : 0.0) * u_light[6 * light + 2].rgb;
        }
    }
#endif
    vec4 base = property(side, 1, color);
    vec3 primary = ambient * property(side, 0, color).rgb + diffuse * base.rgb;
    specular *= property(side, 2, color).rgb;
#if MAPS == 0
    // Under a material's maps, the fragment stage adds the emission.
    primary += property(side, 3, color).rgb;
#endif
#if !SEPARATE_SPECULAR
    primary += specular;
    specular = vec3(0.0);
#endif
    return Lit(clamp(vec4(primary, base.a), 0.0, 1.0), clamp(specular, 0.0, 1.0));
}

#endif
