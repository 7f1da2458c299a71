/* A GLM viewer, which turns a model on a chequered floor. The first two stages share this file. */
#include <stdio.h>
#include <stdlib.h>

#include <GL/glut.h>

#include "glm.h"
#include "viewer.h"

static GLuint model_list, floor_list;

static void display(void) {
    draw_scene(model_list, floor_list, glutGet(GLUT_ELAPSED_TIME) / 20.0f);
    glutSwapBuffers();
}

static void reshape(int width, int height) {
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(40, (double)width / height, 1, 10);
    glMatrixMode(GL_MODELVIEW);
}

static void keyboard(unsigned char key, int x, int y) {
    (void)x, (void)y;
    if (key == 27) exit(0);
}

static void load(char *path) {
    GLMmodel *model = glmReadOBJ(path);
    glmUnitize(model);
    glmFacetNormals(model);
    glmVertexNormals(model, 60);
    model_list = glmList(model, GLM_SMOOTH | GLM_MATERIAL);
    glmDelete(model);

    GLuint checks = make_checks();
    glBindTexture(GL_TEXTURE_2D, checks);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    floor_list = make_floor(checks);
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL.obj\n", argv[0]);
        return 2;
    }
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(400, 300);
    glutCreateWindow("Viewer");
    load(argv[1]);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHT0);
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(keyboard);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
    return 0;
}
