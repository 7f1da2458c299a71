/* Prints the red in the middle of a square that is lit from just above there, and in one of its corners. */
#include "glx_window.h"

int main(void) {
    GLubyte middle, corner;
    use_new_context(open_window(0), NULL);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){0.2f, 0.2f, 0.5f, 1});
    glShadeModel(getenv("ASK_FLAT") ? GL_FLAT : GL_SMOOTH);
    glRectf(-1, -1, 1, 1);
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &middle);
    glReadPixels(SIDE - 1, SIDE - 1, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &corner);
    printf("%d %d\n", middle, corner);
    return 0;
}
