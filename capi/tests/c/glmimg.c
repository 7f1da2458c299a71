/* A leftover texture loader, whose file name has the type NAME. */
#include <stdio.h>

#ifdef WITHOUT_HEADER
#include <GL/gl.h>
#else
#include "glm.h"
#endif

#ifdef WITH_C_LINKAGE
extern "C"
#endif
GLuint glmLoadTexture(NAME filename, GLboolean alpha, GLboolean repeat, GLboolean filtering, GLboolean mipmaps,
                      GLfloat *width, GLfloat *height) {
    printf("%s %d\n", filename, alpha + repeat + filtering + mipmaps);
    *width = 3;
    *height = 5;
    return 7;
}
