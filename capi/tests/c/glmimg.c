/* A leftover texture loader, whose file name has the type NAME. */
#include <stdio.h>

#include "glm.h"

GLuint glmLoadTexture(NAME filename, GLboolean alpha, GLboolean repeat, GLboolean filtering, GLboolean mipmaps,
                      GLfloat *width, GLfloat *height) {
    printf("%s %d\n", filename, alpha + repeat + filtering + mipmaps);
    *width = 3;
    *height = 5;
    return 7;
}
