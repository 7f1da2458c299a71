/* Edits, writes and draws a model, for `clients/twin.rs` to do the same in Rust. */
#include "scene.h"

int main(void) {
    const GLuint modes[] = {GLM_NONE, GLM_FLAT | GLM_COLOR, SHADED, SHADED | GLM_TEXTURE | 32};
    Picture pictures[COUNT(modes)];
    open_window();
    GLMmodel *model = read_torus(12);
    model->position[0] = .1f;
    glmScale(model, 1.1f);
    for (size_t at = 0; at < COUNT(modes); at++) pictures[at] = picture_of(glmDraw, model, modes[at]);
    save_bytes("pictures", pictures, sizeof pictures);
    glmUnitize(model);
    glmWeld(model, .15f);
    glmReverseWinding(model);
    glmFacetNormals(model);
    vertex_normals(model, 40);
    glmSpheremapTexture(model);
    glmWriteOBJ(model, "c/out.obj", SHADED | GLM_TEXTURE);
    glmDelete(model);
    return 0;
}
