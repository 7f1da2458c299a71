// Keeps the fragments of one layer of translucent faces; see `render/peeling.rs`.

// The values of PEEL, which is 0 while nothing is peeled.
#define FIND_LAYER 1
#define DRAW_LAYER 2

#if PEEL != 0
uniform sampler2D u_nearer_layer, u_own_layer, u_farther_layer;
uniform float u_has_nearer, u_has_farther;

bool custom_test(float depth) {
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
#else
bool custom_test(float depth) {
    return true;
}
#endif
