/* A GLM viewer that shows a model flat and smooth, in two sub-windows. It builds for a desktop or into a page. */
#include <stdio.h>
#include <stdlib.h>

#include <GL/glut.h>

#include "glm.h"

enum { FLAT, SMOOTH, PANES };

static GLMmodel *model;
static int panes[PANES], crease = 60, is_wireframe, dragged_from[2];
static float azimuth = -30, elevation = 15;
/* Each window has a context of its own, and so its own list. */
static GLuint lists[PANES];

static void redraw(void) {
    for (int pane = 0; pane < PANES; pane++) glutPostWindowRedisplay(panes[pane]);
}

static void set_crease(int degrees) {
    crease = degrees;
    glmVertexNormals(model, degrees);
    for (int pane = 0; pane < PANES; pane++) {
        glutSetWindow(panes[pane]);
        glDeleteLists(lists[pane], 1);
        lists[pane] = glmList(model, (pane == FLAT ? GLM_FLAT : GLM_SMOOTH) | (model->materials ? GLM_MATERIAL : 0));
    }
    redraw();
}

static void draw_label(const char *text) {
    glDisable(GL_LIGHTING);
    glColor3f(1, 1, 1);
    glWindowPos2i(12, 12);
    while (*text) glutBitmapCharacter(GLUT_BITMAP_HELVETICA_18, *text++);
    glEnable(GL_LIGHTING);
}

static void display_pane(void) {
    int pane = glutGetWindow() == panes[FLAT] ? FLAT : SMOOTH;
    char label[40];
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glTranslatef(0, 0, -3.2f);
    glRotatef(elevation, 1, 0, 0);
    glRotatef(azimuth, 0, 1, 0);
    glPolygonMode(GL_FRONT_AND_BACK, is_wireframe ? GL_LINE : GL_FILL);
    glCallList(lists[pane]);
    snprintf(label, sizeof label, "Smooth, creased at %d", crease);
    draw_label(pane == FLAT ? "Flat" : label);
    glutSwapBuffers();
}

static void reshape_pane(int width, int height) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(40, (double)width / height, 1, 10);
    glMatrixMode(GL_MODELVIEW);
}

static void display_frame(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    glutSwapBuffers();
}

static void reshape_frame(int width, int height) {
    for (int pane = 0; pane < PANES; pane++) {
        glutSetWindow(panes[pane]);
        glutPositionWindow(pane * (width / 2 + 1), 0);
        glutReshapeWindow(width / 2 - 1, height);
    }
}

static void press(int button, int state, int x, int y) {
    (void)button, (void)state;
    dragged_from[0] = x, dragged_from[1] = y;
}

static void drag(int x, int y) {
    azimuth += x - dragged_from[0], elevation += y - dragged_from[1];
    dragged_from[0] = x, dragged_from[1] = y;
    redraw();
}

static void keyboard(unsigned char key, int x, int y) {
    (void)x, (void)y;
    if (key == 'w') is_wireframe = !is_wireframe;
    if (key == 's') glmWriteOBJ(model, "smooth.obj", GLM_SMOOTH);
    if (key == 27) exit(0);
    redraw();
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL.obj\n", argv[0]);
        return 2;
    }
    model = glmReadOBJ(argv[1]);
    glmUnitize(model);
    glmFacetNormals(model);
    printf("%u triangles. Drag to turn, right-click for the crease angle, W for wireframe, S to save.\n",
           model->numtriangles);

    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(640, 320);
    int frame = glutCreateWindow("Flat and smooth");
    glutDisplayFunc(display_frame);
    glutReshapeFunc(reshape_frame);
    glutKeyboardFunc(keyboard);
    glutCreateMenu(set_crease);
    glutAddMenuEntry("Crease at 10 degrees", 10);
    glutAddMenuEntry("Crease at 60 degrees", 60);
    glutAddMenuEntry("No creases", 180);
    for (int pane = 0; pane < PANES; pane++) {
        panes[pane] = glutCreateSubWindow(frame, 0, 0, 1, 1);
        glClearColor(0.16f, 0.18f, 0.22f, 1);
        glEnable(GL_DEPTH_TEST), glEnable(GL_LIGHTING), glEnable(GL_LIGHT0);
        glutDisplayFunc(display_pane);
        glutReshapeFunc(reshape_pane);
        glutKeyboardFunc(keyboard);
        glutMouseFunc(press);
        glutMotionFunc(drag);
        glutAttachMenu(GLUT_RIGHT_BUTTON);
    }
    set_crease(crease);
    glutMainLoop();
    return 0;
}
