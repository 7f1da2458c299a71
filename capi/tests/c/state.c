/* glmDraw leaves the state that a glBegin loop leaves, and the program's own buffers and arrays as they were. */
#define GL_GLEXT_PROTOTYPES
#include "scene.h"

static const GLenum SETTINGS[] = {
    GL_CURRENT_COLOR, GL_CURRENT_NORMAL, GL_CURRENT_TEXTURE_COORDS, GL_COLOR_MATERIAL, GL_LIGHTING, GL_NORMALIZE,
    GL_SHADE_MODEL, GL_CULL_FACE, GL_LIGHT_MODEL_TWO_SIDE, GL_BLEND, GL_BLEND_SRC, GL_BLEND_DST, GL_DEPTH_WRITEMASK,
    GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, GL_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH, GL_ATTRIB_STACK_DEPTH,
    GL_CLIENT_ATTRIB_STACK_DEPTH, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_CLIENT_ACTIVE_TEXTURE, GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY,
    GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_STRIDE, GL_VERTEX_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_BUFFER_BINDING,
};
static const GLenum PROPERTIES[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_SHININESS};

typedef struct {
    GLfloat settings[COUNT(SETTINGS)][16], material[COUNT(PROPERTIES)][4];
    GLint environment;
    void *vertices;
} State;

static State current_state(void) {
    State state = {0};
    for (size_t i = 0; i < COUNT(SETTINGS); i++) glGetFloatv(SETTINGS[i], state.settings[i]);
    for (size_t i = 0; i < COUNT(PROPERTIES); i++) glGetMaterialfv(GL_BACK, PROPERTIES[i], state.material[i]);
    glGetTexEnviv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &state.environment);
    glGetPointerv(GL_VERTEX_ARRAY_POINTER, &state.vertices);
    return state;
}

static State state_after(Draw *draw, GLMmodel *model, GLuint mode) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    draw(model, mode);
    State state = current_state();
    glPopAttrib();
    return state;
}

static void check_modes(GLMmodel *model) {
    const GLuint modes[] = {GLM_NONE, GLM_FLAT | GLM_COLOR, SHADED, SHADED | GLM_TEXTURE};
    for (size_t i = 0; i < COUNT(modes); i++) {
        State expected = state_after(draw_plainly, model, modes[i]), state = state_after(glmDraw, model, modes[i]);
        for (size_t at = 0; at < COUNT(SETTINGS); at++) {
            int is_same = memcmp(state.settings[at], expected.settings[at], sizeof *state.settings) == 0;
            if (!is_same) fprintf(stderr, "in mode %u, setting 0x%04x differs\n", modes[i], SETTINGS[at]);
            CHECK(is_same);
        }
        CHECK(memcmp(state.material, expected.material, sizeof state.material) == 0);
        CHECK(state.environment == expected.environment && state.vertices == expected.vertices);
        CHECK(looks_right(glmDraw, model, modes[i]));
    }
}

static void set_up_arrays(void) {
    static const GLfloat few[8] = {0};
    GLuint buffers[2];
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexPointer(2, GL_FLOAT, 8, few);
    glColorPointer(4, GL_FLOAT, 0, few);
    glEnableClientState(GL_COLOR_ARRAY);
    glClientActiveTexture(GL_TEXTURE1);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
}

int main(void) {
    open_window();
    GLMmodel *model = read_torus(12);
    model->position[1] = .1f;
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    set_up_arrays();
    check_modes(model);

    /* Now edited, and beside a vertex array object of the program's. */
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glEnableClientState(GL_NORMAL_ARRAY);
    glEnable(GL_COLOR_MATERIAL);
    glmScale(model, .9f);
    check_modes(model);

    for (GLuint i = 0; i < model->nummaterials; i++) model->materials[i].shininess = 320;
    CHECK(state_after(glmDraw, model, SHADED).material[4][0] == 128 && glGetError() == GL_NO_ERROR);
    glmDelete(model);

    /* The harness checks that these warn once. */
    model = read_text(TRIANGLE "f 1 2 3\n");
    for (int frame = 0; frame < 3; frame++) glmDraw(model, SHADED | GLM_TEXTURE);
    CHECK(glGetError() == GL_NO_ERROR);
    glmDelete(model);
    return 0;
}
