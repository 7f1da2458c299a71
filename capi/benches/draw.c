/* Times glmDraw against the glBegin loop that GLM ran, and times glmWeld.
 *
 * usage: glm-bench MODEL.obj
 *
 * The two ways of drawing take turns, so that whatever else the machine does slows both.
 * Each figure is a median of the CPU time of all threads, a software renderer's included.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <wavelist/glm.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 31, WELDS = 5 };
/* A small model is drawn many times in each frame, to send at least this many triangles. */
enum { MIN_TRIANGLES = 200000 };

typedef void Draw(GLMmodel *, GLuint);

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count) {
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

static void draw_with_begin(GLMmodel *model, GLuint mode) {
    for (GLMgroup *group = model->groups; group; group = group->next) {
        if (mode & GLM_MATERIAL) {
            GLMmaterial *material = &model->materials[group->material];
            glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, material->ambient);
            glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, material->diffuse);
            glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, material->specular);
            glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, material->shininess);
        }
        glBegin(GL_TRIANGLES);
        for (GLuint i = 0; i < group->numtriangles; i++) {
            GLMtriangle *triangle = &model->triangles[group->triangles[i]];
            if (mode & GLM_FLAT) glNormal3fv(&model->facetnorms[3 * triangle->findex]);
            for (int corner = 0; corner < 3; corner++) {
                if (mode & GLM_SMOOTH) glNormal3fv(&model->normals[3 * triangle->nindices[corner]]);
                glVertex3fv(&model->vertices[3 * triangle->vindices[corner]]);
            }
        }
        glEnd();
    }
}

static double time_frame(Draw *draw, GLMmodel *model, GLuint mode, int copies) {
    double start = cpu_milliseconds();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int copy = 0; copy < copies; copy++) draw(model, mode);
    glFinish();
    return cpu_milliseconds() - start;
}

static void compare(const char *title, GLMmodel *model, GLuint mode) {
    double ours[FRAMES], loop[FRAMES];
    int copies = (MIN_TRIANGLES + model->numtriangles - 1) / model->numtriangles;
    if (model->materials) mode |= GLM_MATERIAL;
    for (int frame = 0; frame < FRAMES; frame++) {
        loop[frame] = time_frame(draw_with_begin, model, mode, copies);
        ours[frame] = time_frame(glmDraw, model, mode, copies);
    }
    double our_median = median(ours, FRAMES), loop_median = median(loop, FRAMES);
    printf("%-15s glBegin %7.1f ms   glmDraw %7.1f ms   %.2fx as fast   (%d draws a frame)\n", title, loop_median,
           our_median, loop_median / our_median, copies);
}

static void time_weld(const char *path) {
    double times[WELDS];
    for (int i = 0; i < WELDS; i++) {
        GLMmodel *model = glmReadOBJ(path);
        glmUnitize(model);
        double start = cpu_milliseconds();
        glmWeld(model, 1e-5f);
        times[i] = cpu_milliseconds() - start;
        glmDelete(model);
    }
    printf("%-15s %.1f ms\n", "glmWeld", median(times, WELDS));
}

static void open_window(void) {
    glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE);
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("glm-bench");
    glViewport(0, 0, WIDTH, HEIGHT);
    glMatrixMode(GL_PROJECTION);
    gluPerspective(40, (double)WIDTH / HEIGHT, 1, 10);
    glMatrixMode(GL_MODELVIEW);
    gluLookAt(1.9, 1.2, 2.4, 0, 0, 0, 0, 1, 0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL.obj\n", argv[0]);
        return 2;
    }
    open_window();
    GLMmodel *model = glmReadOBJ(argv[1]);
    if (model->numtriangles == 0) {
        fprintf(stderr, "%s has no triangles\n", argv[1]);
        return 1;
    }
    glmUnitize(model);
    glmFacetNormals(model);
    glmVertexNormals(model, 90);
    printf("%u triangles at %dx%d on %s\n", model->numtriangles, WIDTH, HEIGHT, glGetString(GL_RENDERER));
    compare("smooth", model, GLM_SMOOTH);
    compare("flat", model, GLM_FLAT);
    time_weld(argv[1]);
    glmDelete(model);
    return glGetError() != GL_NO_ERROR;
}
