/* What freeglut cannot judge: our headers, the joystick, full screen, game mode, the end of the loop, and calls that must not end
 * the program. It is C and C++. The argument chooses a part. */
#include <GL/freeglut.h>
#include <stdio.h>
#include <string.h>

static void closed(void) { printf("closed %d\n", glutGetWindow()), glutDestroyWindow(glutGetWindow()); }
static void reshape(int width, int height) { printf("%d is %dx%d\n", glutGetWindow(), width, height); }

static void joystick(unsigned buttons, int x, int y, int z) {
    printf("joystick %u %d %d %d\n", buttons, x, y, z);
    glutLeaveMainLoop();
}

static void destroy_self(void) {
    glutDestroyWindow(glutGetWindow());
    glutSwapBuffers(), glutPostRedisplay(), glClear(GL_COLOR_BUFFER_BIT), glFlush();
}

static void misuse(void) {
    glutPostRedisplay(), glutSwapBuffers(), glutSetWindow(9), glutSolidCube(1), glutAddMenuEntry("none", 1);
    glutCreateSubWindow(9, 0, 0, 10, 10), glutDestroyWindow(9), glutDestroyMenu(9), glutAttachMenu(7);
    glutInitWindowSize(-5, 0);
    glutCreateWindow(NULL);
    glutBitmapCharacter(GLUT_STROKE_ROMAN, 'a'), glutStrokeCharacter(GLUT_STROKE_ROMAN, -3), glutSolidSphere(1, -1, 0);
    glutEstablishOverlay(), glutSetColor(1, 0, 0, 0);
    printf("%d %d %d\n", glutGet(GLUT_WINDOW_WIDTH), glutLayerGet(GLUT_OVERLAY_POSSIBLE), glutGet(12345));
    glutDisplayFunc(destroy_self), glutCloseFunc(closed);
    glutMainLoop();
}

static void fill(void) {
    glClearColor(1, 1, 1, 1), glClear(GL_COLOR_BUFFER_BIT), glFlush();
    if (glutGet(GLUT_WINDOW_WIDTH) == 640) exit(system("import -silent -window root -format '%[fx:mean]' info:"));
}

static void fullscreen(void) {
    glutCreateWindow("full");
    glutFullScreen(), glutDisplayFunc(fill);
    glutMainLoop();
}

static void game(void) {
    glutGameModeString("320x200:16");
    printf("possible: %d", glutGameModeGet(GLUT_GAME_MODE_POSSIBLE));
    glutGameModeString("640x480@60");
    printf(" %d\n", glutGameModeGet(GLUT_GAME_MODE_POSSIBLE));
    glutInitDisplayString("rgb double stencil=0 depth>=16");
    glutEnterGameMode();
    printf("buffers: %d %d\n", glutGet(GLUT_WINDOW_DEPTH_SIZE), glutGet(GLUT_WINDOW_STENCIL_SIZE));
    glutReshapeFunc(reshape), glutCloseFunc(closed), glutJoystickFunc(joystick, 10);
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutMainLoop();
    puts("returned");
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    if (strcmp(argv[1], "misuse") == 0) misuse();
    if (strcmp(argv[1], "fullscreen") == 0) fullscreen();
    if (strcmp(argv[1], "game") == 0) game();
    /* GLUT can be started again. */
    glutInit(&argc, argv);
    glutInitDisplayMode(strcmp(argv[1], "index") == 0 ? GLUT_INDEX : GLUT_RGB);
    printf("window %d\n", glutCreateWindow("again"));
    glutReshapeFunc(reshape);
    glutMainLoopEvent();
    return 0;
}
