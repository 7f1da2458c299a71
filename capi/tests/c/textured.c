/* Prints a model's textures, and with CALLS_LOADER loads one more. */
#include <stdio.h>

#include "glm.h"

int main(void) {
    GLMmodel *model = glmReadOBJ("in/model.obj");
    GLMtexture *texture = model->textures;
    printf("%u %g %g\n", texture->id, texture->width, texture->height);
#ifdef CALLS_LOADER
    printf("%u\n", glmLoadTexture("more.tga", 1, 0, 0, 0, &texture->width, &texture->height));
#endif
    return 0;
}
