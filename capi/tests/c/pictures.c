/* However a model is drawn or edited, it looks as it does from a glBegin loop. */
#include "scene.h"

static void draw_from_glm_list(GLMmodel *model, GLuint mode) {
    GLuint list = glmList(model, mode);
    CHECK(glIsList(list));
    glCallList(list);
    glDeleteLists(list, 1);
}

/* The list must not depend on the model once it is compiled. */
static void draw_from_own_list(GLMmodel *model, GLuint mode) {
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glmDraw(model, mode);
    glEndList();
    glmScale(model, .5);
    glCallList(list);
    glmScale(model, 2);
    glDeleteLists(list, 1);
}

static void every_mode(GLMmodel *model) {
    const GLuint modes[] = {GLM_NONE,
                            GLM_FLAT,
                            GLM_SMOOTH | GLM_COLOR,
                            GLM_FLAT | GLM_MATERIAL,
                            GLM_SMOOTH | GLM_TEXTURE,
                            SHADED | GLM_TEXTURE,
#ifdef WAVELIST_GLM_DEVERNAY
                            SHADED | GLM_2_SIDED,
#endif
                            SHADED};
    const GLubyte stripes[] = {255, 255, 0, 255, 0, 255, 255, 255};
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glBindTexture(GL_TEXTURE_2D, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, stripes);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(modes); i++) {
        CHECK(looks_right(glmDraw, model, modes[i]));
        CHECK(looks_right(draw_from_glm_list, model, modes[i]));
        CHECK(looks_right(draw_from_own_list, model, modes[i]));
    }
    glPopAttrib();
    Picture all = picture_of(glmDraw, model, SHADED | GLM_FLAT | GLM_COLOR);
    CHECK(differing_pixels(all, picture_of(draw_plainly, model, SHADED)) == 0);
}

static void edits_between_frames(GLMmodel *model) {
    for (int edit = 0; edit < 7; edit++) {
        Picture before = picture_of(glmDraw, model, SHADED | GLM_TEXTURE);
        if (edit == 0) model->vertices[3] += .2f;
        if (edit == 1) memset(model->normals, 0, 3 * 20 * sizeof(GLfloat));
        if (edit == 2) model->triangles[4].vindices[0] = model->numvertices / 2 + 16;
        if (edit == 3) model->groups->numtriangles /= 2;
        if (edit == 4) model->groups->triangles[2] = model->numtriangles - 22;
        if (edit == 5) model->materials[1].diffuse[2] = 1;
        if (edit == 6) glmReverseWinding(model);
        CHECK(differing_pixels(before, picture_of(glmDraw, model, SHADED | GLM_TEXTURE)) > 0);
        CHECK(looks_right(glmDraw, model, SHADED | GLM_TEXTURE));
    }
    glmReverseWinding(model);
}

static void copies_by_value(void) {
    GLMmodel *original = read_torus(12), copy = *original;
    CHECK(looks_right(glmDraw, original, SHADED));
    free(original);
    copy.position[0] = .2f;
    CHECK(looks_right(glmDraw, &copy, SHADED));
    glmScale(&copy, .7f);
    CHECK(looks_right(glmDraw, &copy, SHADED));
    glmDelete(memcpy(malloc(sizeof copy), &copy, sizeof copy));
}

static void corners_without_normals(GLMmodel *model) {
    glNormal3f(0, .6f, .8f);
    for (GLuint i = 0; i < model->numtriangles; i++) {
        model->triangles[i * 7 % model->numtriangles].nindices[0] = IS_DEVERNAY ? NOTHING : 0;
        if (i % 48 == 47) CHECK(looks_right(glmDraw, model, GLM_SMOOTH));
    }
}

static void triangles_keep_their_order(GLMmodel *model) {
    glDisable(GL_DEPTH_TEST);
    CHECK(looks_right(glmDraw, model, SHADED));
    glEnable(GL_DEPTH_TEST);
}

static GLint pick(Draw *draw, GLMmodel *model, GLuint hits[8]) {
    glSelectBuffer(8, hits);
    glRenderMode(GL_SELECT);
    glInitNames();
    glPushName(7);
    draw(model, GLM_SMOOTH);
    glLoadName(8);
    glPushMatrix();
    glTranslatef(5, 0, 0);
    draw(model, GLM_SMOOTH);
    glPopMatrix();
    return glRenderMode(GL_RENDER);
}

static void picking(GLMmodel *model) {
    GLuint hits[8] = {0}, expected[8] = {0};
    CHECK(pick(draw_plainly, model, expected) == 1 && pick(glmDraw, model, hits) == 1);
    CHECK(hits[3] == 7 && memcmp(hits, expected, sizeof hits) == 0);
}

int main(void) {
    open_window();
    GLMmodel *model = read_torus(12);
    every_mode(model);
    picking(model);
    edits_between_frames(model);
    copies_by_value();
    triangles_keep_their_order(model);
    corners_without_normals(model);
    glmDelete(model);
    return 0;
}
