// The texture units of the fragment stage. Tables and sections are those of the OpenGL 1.5 specification.

uniform sampler2D u_texture_0, u_texture_1, u_texture_2, u_texture_3;
uniform vec4 u_texture_colors[UNIT_COUNT];

// The bits of each unit in TEXTURE_FORMATS, and in TEXTURE_SHAPES.
const int WITH_COLOR = 1, WITH_ALPHA = 2, INTENSITY = 4;
const int ONE_ROW = 1, FRAMED = 2;

#if (TEXTURE_SHAPES & 0x2222) != 0
// A texture with borders is an atlas of its levels, each in a frame; see `legacy/texture/frame.rs`.
// The first level's width and height, the last level, and 1 if levels are blended.
uniform vec4 u_frame_levels[UNIT_COUNT];
// For s and t, 1 to repeat and 2 to mirror. Then 1 for a linear filter, from afar and from near.
uniform vec4 u_frame_sampling[UNIT_COUNT];

vec4 framed_level(sampler2D atlas, vec2 size, vec2 place, float level, bool is_linear) {
    vec2 origin = vec2(1.0);
    for (float before = 0.0; before < level; before++) {
        origin += (size + 2.0) * (before == 0.0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
        size = max(floor(0.5 * size), 1.0);
    }
    vec2 texel = is_linear ? place * size : min(floor(place * size), size - 1.0) + 0.5;
    return textureLod(atlas, (origin + texel) / vec2(textureSize(atlas, 0)), 0.0);
}

// Section 3.8.8.
vec4 framed(sampler2D atlas, vec4 levels, vec4 sampling, vec2 coordinate) {
    float level = log2(max(max(length(dFdx(coordinate) * levels.xy), length(dFdy(coordinate) * levels.xy)), 1e-9));
    bool is_linear = (level > 0.0 ? sampling.z : sampling.w) != 0.0;
    level = clamp(levels.w != 0.0 ? level : ceil(level - 0.5), 0.0, levels.z);
    vec2 place = mix(clamp(coordinate, 0.0, 1.0), fract(coordinate), equal(sampling.xy, vec2(1.0)));
    place = mix(place, 1.0 - abs(mod(coordinate, 2.0) - 1.0), equal(sampling.xy, vec2(2.0)));
    vec4 finer = framed_level(atlas, levels.xy, place, floor(level), is_linear);
    return mix(finer, framed_level(atlas, levels.xy, place, ceil(level), is_linear), fract(level));
}
#endif

vec4 texel_of(int unit, sampler2D image, vec3 coordinate) {
    if ((OF_UNIT(TEXTURE_SHAPES) & ONE_ROW) != 0) coordinate.t = 0.0;
#if (TEXTURE_SHAPES & 0x2222) != 0
    if ((OF_UNIT(TEXTURE_SHAPES) & FRAMED) != 0) {
        return framed(image, u_frame_levels[unit], u_frame_sampling[unit], coordinate.st / coordinate.p);
    }
#endif
    return textureProj(image, coordinate);
}

// Tables 3.22 and 3.23.
vec4 apply_texture(int unit, vec4 texel, vec4 color) {
    int mode = OF_UNIT(TEXTURE_MODES), format = OF_UNIT(TEXTURE_FORMATS);
    vec4 product = color * texel, result = product;
    if (mode == REPLACE) result = texel;
    if (mode == DECAL) result = vec4(mix(color.rgb, texel.rgb, texel.a), color.a);
    if (mode == BLEND) result = mix(color, u_texture_colors[unit], texel);
    if (mode == ADD) result = min(color + texel, 1.0);
    if ((mode == BLEND || mode == ADD) && (format & INTENSITY) == 0) result.a = product.a;
    return vec4((format & WITH_COLOR) != 0 ? result.rgb : color.rgb, (format & WITH_ALPHA) != 0 ? result.a : color.a);
}

// ES cannot loop over samplers.
#define APPLY(unit, image) color = apply_texture(unit, texel_of(unit, image, v_texcoord[unit]), color)

vec4 apply_textures(vec4 color) {
#if (TEXTURE_MODES & 0xf) != 0
    APPLY(0, u_texture_0);
#endif
#if (TEXTURE_MODES & 0xf0) != 0
    APPLY(1, u_texture_1);
#endif
#if (TEXTURE_MODES & 0xf00) != 0
    APPLY(2, u_texture_2);
#endif
#if (TEXTURE_MODES & 0xf000) != 0
    APPLY(3, u_texture_3);
#endif
    return color;
}
