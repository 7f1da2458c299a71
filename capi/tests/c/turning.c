/* A triangle that turns with the clock, by its argument's degrees for each millisecond, and is redrawn by a timer. */
#include <stdlib.h>

#include <GL/glut.h>

static double speed;

static void display(void) {
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glRotated(speed * glutGet(GLUT_ELAPSED_TIME), 0, 0, 1);
    glBegin(GL_TRIANGLES);
    glVertex2f(-0.8f, -0.5f);
    glVertex2f(0.9f, -0.3f);
    glVertex2f(0.1f, 0.7f);
    glEnd();
    glutSwapBuffers();
}

static void tick(int value) {
    glutPostRedisplay();
    glutTimerFunc(50, tick, value);
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    speed = atof(argv[1]);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutCreateWindow("Turning");
    glutDisplayFunc(display);
    tick(0);
    glutMainLoop();
    return 0;
}
