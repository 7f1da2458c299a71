/* What glmDraw uploads and keeps. The functions here stand between the library and OpenGL, and count. */
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include <dlfcn.h>

#include "scene.h"

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static size_t sizes[1 << 16], bytes_held;
static int single_vertices, uploads, static_uploads, buffers_held;

void glVertex3fv(const GLfloat *position) {
    single_vertices++;
    REAL(glVertex3fv)(position);
}

static void set_size(GLuint buffer, size_t size) {
    CHECK(buffer < COUNT(sizes));
    buffers_held += (size > 0) - (sizes[buffer] > 0);
    bytes_held += size - sizes[buffer];
    sizes[buffer] = size;
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    GLint buffer;
    CHECK(target == GL_ARRAY_BUFFER);
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &buffer);
    set_size(buffer, size);
    uploads++;
    static_uploads += usage == GL_STATIC_DRAW;
    REAL(glBufferData)(target, size, data, usage);
}

void glDeleteBuffers(GLsizei count, const GLuint *buffers) {
    for (int i = 0; i < count; i++) set_size(buffers[i], 0);
    REAL(glDeleteBuffers)(count, buffers);
}

static void content_is_uploaded_once(void) {
    GLMmodel *model = read_torus(24), *twin = read_torus(24);
    glmDraw(model, SHADED);
    CHECK(static_uploads > 0);
    uploads = 0;
    glmDraw(model, SHADED);
    glmDraw(twin, SHADED);
    /* Each draw ends with one vertex that draws nothing, for Mesa's sake. */
    CHECK(uploads == 0 && single_vertices <= 3);

    static_uploads = 0;
    for (int frame = 0; frame < 2 * MANY_DRAWS; frame++) {
        model->vertices[3] += .001f;
        model->groups->numtriangles--;
        glmDraw(model, SHADED);
    }
    CHECK(static_uploads == 0);
    for (int frame = 0; frame < MANY_DRAWS; frame++) glmDraw(model, SHADED);
    CHECK(static_uploads == 2);
    glmDelete(model);
    glmDelete(twin);
}

static GLuint triangles_sent(GLMmodel *model) {
    GLuint query, count;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    glmDraw(model, GLM_SMOOTH);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    return count;
}

static void llvmpipe_is_spared_triangles_between_pixels(void) {
    GLMmodel *model = read_torus(160);
    int is_llvmpipe = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    CHECK((triangles_sent(model) < model->numtriangles / 2) == is_llvmpipe);
    model->vertices[3] += .001f;
    CHECK((triangles_sent(model) < model->numtriangles / 2) == is_llvmpipe);
    glmDelete(model);
}

/* Each count of vertices makes it a new model to the cache. */
static void draw_new_models(int steps, int count) {
    GLMmodel *model = read_torus(steps);
    size_t used = 3 * (model->numvertices + 1);
    GLfloat *roomy = calloc(used + 3 * count, sizeof *roomy);
    memcpy(roomy, model->vertices, used * sizeof *roomy);
    free(model->vertices);
    model->vertices = roomy;
    static_uploads = 0;
    for (int i = 0; i < count; i++) {
        model->numvertices++;
        glmDraw(model, GLM_FLAT | GLM_TEXTURE);
    }
    CHECK(static_uploads == 2 * count);
    glmDelete(model);
}

int main(void) {
    open_window();
    content_is_uploaded_once();
    llvmpipe_is_spared_triangles_between_pixels();
    glEnable(GL_RASTERIZER_DISCARD);
    draw_new_models(3, 4500);
    CHECK(buffers_held <= 2 * 4096 + 1);
    draw_new_models(150, 70);
    CHECK(bytes_held > 250 << 20 && bytes_held <= 256 << 20);
    CHECK(glGetError() == GL_NO_ERROR);
    return 0;
}
