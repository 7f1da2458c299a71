/* What every test client shares. Each runs in an empty folder, and exits with status 1 at its first failed check. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glm.h"

#if defined(WAVELIST_GLM_DEVERNAY)
#define BY_DIALECT(robins, glut37, devernay, carean) (devernay)
#define vertex_normals(model, degrees) glmVertexNormals(model, degrees, GL_FALSE)
#define TEXTURE_INDEX map_diffuse
#else
#define vertex_normals glmVertexNormals
#if defined(WAVELIST_GLM_CAREAN)
#define BY_DIALECT(robins, glut37, devernay, carean) (carean)
#define TEXTURE_INDEX IDTextura
#elif defined(WAVELIST_GLM_GLUT37)
#define BY_DIALECT(robins, glut37, devernay, carean) (glut37)
#else
#define BY_DIALECT(robins, glut37, devernay, carean) (robins)
#endif
#endif

#define IS_GLUT37 BY_DIALECT(0, 1, 0, 0)
#define IS_DEVERNAY BY_DIALECT(0, 0, 1, 0)
#define IS_CAREAN BY_DIALECT(0, 0, 0, 1)

#define NOTHING 0xFFFFFFFFu
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition)                                                                  \
    do {                                                                                  \
        if (!(condition)) {                                                               \
            fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, __func__, #condition); \
            exit(1);                                                                      \
        }                                                                                 \
    } while (0)

#define CHECK_FLOATS(values, ...)                                                                    \
    do {                                                                                             \
        const double expected[] = {__VA_ARGS__};                                                     \
        for (size_t at = 0; at < COUNT(expected); at++) CHECK(fabs((values)[at] - expected[at]) < 1e-6); \
    } while (0)

#define CHECK_INDICES(values, ...)                             \
    do {                                                       \
        const GLuint expected[] = {__VA_ARGS__};               \
        CHECK(memcmp(values, expected, sizeof expected) == 0); \
    } while (0)

#define CHECK_TEXT(text, expected) CHECK(strcmp(text, expected) == 0)

static inline void save_bytes(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

static inline void save(const char *path, const char *text) { save_bytes(path, text, strlen(text)); }

static inline GLMmodel *read_text(const char *text) {
    save("model.obj", text);
    return glmReadOBJ("model.obj");
}

/* Two groups, of which the first changes its material halfway. */
static inline GLMmodel *read_example(void) {
    save("a.mtl", "newmtl red\nKd 1 0 0\nNs 250\nnewmtl blue\nKd 0 0 1\n");
    return read_text("mtllib a.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 1\n"
                     "g top\nusemtl red\nf 1 2 3 4\nusemtl blue\nf 1 5 2\ng side\nf 1 4 5\n");
}

/* A group's name as this dialect keeps it. */
#define GROUP(name) (IS_GLUT37 ? name : " " name)
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
