/* Valid from C89 to C++20, with the habits of old programs. It prints the triangles in the model that it is given. */
#if defined(INCLUDES_C_SOURCE)
#include "glm.c"
#elif defined(INCLUDES_CPP_SOURCE)
#include "glm.cpp"
#else
#include <stdio.h>
#ifdef WRAPS_IN_EXTERN_C
extern "C" {
#endif
#include "glm.h"
#ifdef WRAPS_IN_EXTERN_C
}
#endif
#include <wavelist/glm.h>
#ifdef T
#error "The header must leave T to the program"
#endif
#define T(x) (model->triangles[(x)])
#endif

/* GLM defined this and did not declare it. */
#ifndef WRAPS_IN_EXTERN_C
GLMgroup *glmFindGroup(GLMmodel *model, char *name);
#endif

int main(int argc, char **argv) {
    char name[] = "default";
    struct _GLMmodel *model = argc > 1 ? glmReadOBJ(argv[1]) : glmReadOBJ("a literal.obj");
    glmUnitize(model);
    glmFacetNormals(model);
#ifdef WAVELIST_GLM_DEVERNAY
    glmVertexNormals(model, 90, GL_TRUE);
#else
    glmVertexNormals(model, 90);
#endif
    if (argc > 2) {
        glRotated(M_PI, 0, 1, 0);
        gluLookAt(0, 0, 1, 0, 0, 0, 0, 1, 0);
        glmDraw(model, GLM_SMOOTH | GLM_MATERIAL);
        glCallList(glmList(model, GLM_FLAT));
        glmWriteOBJ(model, "out.obj", GLM_NONE);
#ifndef WAVELIST_GLM_DEVERNAY
        glutSwapBuffers();
#endif
    }
    printf("%u triangles, the last ending at %u\n", glmFindGroup(model, name)->numtriangles,
           T(model->numtriangles - 1).vindices[2]);
    glmDelete(model);
    return 0;
}
