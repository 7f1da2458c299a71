/* A window, a model with several materials, and the plain glBegin loop that glmDraw must agree with. */
#include <GL/freeglut.h>

#include "check.h"

enum { SIDE = 96 };

typedef void Draw(GLMmodel *, GLuint);
typedef struct {
    GLubyte pixels[SIDE * SIDE][4];
} Picture;

static inline int open_window(void) {
    static int argc = 1;
    static char name[] = "client", *argv[] = {name, NULL};
    if (!glutGet(GLUT_INIT_STATE)) glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE);
    glutInitWindowSize(SIDE, SIDE);
    int window = glutCreateWindow(name);
    glViewport(0, 0, SIDE, SIDE);
    glMatrixMode(GL_PROJECTION);
    glOrtho(-1, 1, -1, 1, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glRotatef(35, 1, .3f, 0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    return window;
}

/* A torus of 2 * steps * steps triangles, in three groups that change their material halfway. */
static inline GLMmodel *read_torus(int steps) {
    const char *materials[] = {"red", "glass", "checked", "red", "glass", "checked"};
    save("checks.ppm", "P6 2 2 255\n\xff\xff\xff\x10\xff\x10\xff\x10\x10\x40\x40\xff");
    save("torus.mtl", "newmtl red\nKd 1 .1 .1\nKs .5 .5 .5\nNs 90\nnewmtl glass\nKd .1 .9 .3\nKa .5 0 0\nd .5\n"
                      "newmtl checked\nKd .9 .9 1\nmap_Kd checks.ppm\n");
    FILE *file = fopen("torus.obj", "w");
    fputs("mtllib torus.mtl\n", file);
    for (int i = 0; i < steps * steps; i++) {
        double around = 2 * M_PI * (i / steps) / steps, across = 2 * M_PI * (i % steps) / steps;
        double radius = .55 + .25 * cos(across);
        fprintf(file, "v %f %f %f\n", radius * cos(around), radius * sin(around), .25 * sin(across));
    }
    for (int ring = 0; ring < steps; ring++) {
        int here = ring * steps + 1, next = (ring + 1) % steps * steps + 1;
        fprintf(file, "g part%d\nusemtl %s\n", 3 * ring / steps, materials[6 * ring / steps]);
        for (int i = 0; i < steps; i++)
            fprintf(file, "f %d %d %d %d\n", here + i, next + i, next + (i + 1) % steps, here + (i + 1) % steps);
    }
    fclose(file);
    GLMmodel *model = glmReadOBJ("torus.obj");
    glmFacetNormals(model);
    vertex_normals(model, 90);
    glmLinearTexture(model);
    return model;
}

static inline void send_material(GLMmodel *model, GLuint mode, GLuint index) {
    GLMmaterial *material = &model->materials[index];
    if (mode & GLM_MATERIAL) {
        glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, material->ambient);
        glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, material->diffuse);
        glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, material->specular);
        glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, material->shininess);
    }
    if (mode & GLM_COLOR) glColor3fv(material->diffuse);
}

static inline void send_triangle(GLMmodel *model, GLuint mode, GLMtriangle *triangle) {
    if (mode & GLM_FLAT) glNormal3fv(&model->facetnorms[3 * triangle->findex]);
    for (int corner = 0; corner < 3; corner++) {
        if (mode & GLM_SMOOTH && triangle->nindices[corner] != NOTHING)
            glNormal3fv(&model->normals[3 * triangle->nindices[corner]]);
        if (mode & GLM_TEXTURE) glTexCoord2fv(&model->texcoords[2 * triangle->tindices[corner]]);
        glVertex3fv(&model->vertices[3 * triangle->vindices[corner]]);
    }
}

#ifdef TEXTURE_INDEX
static inline void bind_texture(GLMmodel *model, GLuint index) {
    glBindTexture(GL_TEXTURE_2D, index == NOTHING ? 0 : model->textures[index].id);
}
#endif

#ifdef WAVELIST_GLM_DEVERNAY
static inline void send_groups(GLMmodel *model, GLuint mode) {
    GLuint bound = NOTHING;
    int is_blending = 0;
    if (!(mode & GLM_TEXTURE)) glDisable(GL_TEXTURE_2D);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, (mode & GLM_2_SIDED) != 0);
    for (int pass = 0; pass < 2; pass++) {
        for (GLMgroup *group = model->groups; group; group = group->next) {
            GLuint index = group->material;
            for (GLuint i = 0; i < group->numtriangles; i++) {
                GLMtriangle *triangle = &model->triangles[group->triangles[i]];
                if (triangle->material) index = triangle->material;
                GLMmaterial *material = &model->materials[index];
                if ((mode & (GLM_MATERIAL | GLM_COLOR | GLM_TEXTURE) && material->diffuse[3] < 1) != pass) continue;
                if (pass && !is_blending++) {
                    glEnable(GL_BLEND);
                    glBlendFunc(GL_SRC_ALPHA, GL_ONE);
                    glDepthMask(GL_FALSE);
                }
                if (mode & GLM_TEXTURE && material->map_diffuse != bound)
                    bind_texture(model, bound = material->map_diffuse);
                send_material(model, mode, index);
                glBegin(GL_TRIANGLES);
                send_triangle(model, material->map_diffuse == NOTHING ? mode & ~GLM_TEXTURE : mode, triangle);
                glEnd();
            }
        }
    }
    if (is_blending) {
        glDisable(GL_BLEND);
        glDepthMask(GL_TRUE);
    }
}
#else
static inline void send_groups(GLMmodel *model, GLuint mode) {
    for (GLMgroup *group = model->groups; group; group = group->next) {
        send_material(model, mode, group->material);
#ifdef WAVELIST_GLM_CAREAN
        if (mode & GLM_TEXTURE) bind_texture(model, model->materials[group->material].IDTextura);
#endif
        glBegin(GL_TRIANGLES);
        for (GLuint i = 0; i < group->numtriangles; i++)
            send_triangle(model, mode, &model->triangles[group->triangles[i]]);
        glEnd();
    }
}
#endif

/* For a model with materials, and a mode that it can serve. */
static inline void draw_plainly(GLMmodel *model, GLuint mode) {
    if (mode & GLM_COLOR) glEnable(GL_COLOR_MATERIAL);
    if (mode & GLM_MATERIAL) glDisable(GL_COLOR_MATERIAL);
    if (mode & GLM_TEXTURE && (IS_DEVERNAY || IS_CAREAN)) {
        glEnable(GL_TEXTURE_2D);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_MODULATE);
    }
    glPushMatrix();
    if (IS_GLUT37) glTranslatef(model->position[0], model->position[1], model->position[2]);
    send_groups(model, mode);
    glPopMatrix();
}

/* Leaves the state as it found it. */
static inline Picture picture_of(Draw *draw, GLMmodel *model, GLuint mode) {
    Picture picture;
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw(model, mode);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels);
    glPopAttrib();
    CHECK(glGetError() == GL_NO_ERROR);
    return picture;
}

static inline int differing_pixels(Picture a, Picture b) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const GLubyte *p = a.pixels[i], *q = b.pixels[i];
        count += abs(p[0] - q[0]) > 2 || abs(p[1] - q[1]) > 2 || abs(p[2] - q[2]) > 2;
    }
    return count;
}

static inline int looks_right(Draw *draw, GLMmodel *model, GLuint mode) {
    static Picture black;
    Picture expected = picture_of(draw_plainly, model, mode);
    CHECK(differing_pixels(expected, black) > SIDE * SIDE / 20);
    int wrong = differing_pixels(picture_of(draw, model, mode), expected);
    if (wrong) fprintf(stderr, "in mode %u, %d pixels differ\n", mode, wrong);
    return !wrong;
}

#define SHADED (GLM_SMOOTH | GLM_MATERIAL)
