/* Plays a session against itself with xdotool, and prints each callback and a digest of the screen after each step.
 * What it prints must be the same on freeglut and on ours. */
#include <GL/freeglut.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LOG(...) (printf("%d: ", rank(glutGetWindow())), printf(__VA_ARGS__), puts(""))

/* A change to a window is complete after this many turns of the loop. */
enum { TURNS = 4 };

static Display *server;
static int outer, first, second, inner, single, menu;
static int windows[8], window_count;
static int step, turn, logs_frames = 1, is_menu_open, was_resized[8], wheel_calls;
static const char *input = "";

/* freeglut spends window numbers on menus, so we count for ourselves. */
static int rank(int window) {
    for (int at = 0; at < window_count; at++) if (windows[at] == window) return at + 1;
    return 0;
}

static void look(void) {
    if (is_menu_open) return;
    XImage *image = XGetImage(server, DefaultRootWindow(server), 0, 0, 640, 480, AllPlanes, ZPixmap);
    unsigned digest = 0, lit = 0;
    for (int at = 0; at < 640 * 480; at++) {
        unsigned long pixel = XGetPixel(image, at % 640, at / 640) & 0xffffff;
        digest = digest * 31 + pixel, lit += pixel != 0;
    }
    XDestroyImage(image);
    printf("screen %08x with %u lit\n", digest, lit);
}

static void paint(void) {
    int window = rank(glutGetWindow());
    glClearColor(window & 1, window >> 1 & 1, window >> 2 & 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    /* No window has a depth buffer, so this test passes. */
    glEnable(GL_DEPTH_TEST), glDepthFunc(GL_NEVER);
    glRectf(-1, -1, 0, 0);
}

static void display(void) {
    if (logs_frames) LOG("display");
    paint();
    glutSwapBuffers();
    /* Mesa may learn of a new size only at a swap. */
    if (was_resized[rank(glutGetWindow())] && !logs_frames) glutPostRedisplay();
    was_resized[rank(glutGetWindow())] = 0;
}

static void reshape(int width, int height) {
    LOG("reshape %d %d", width, height);
    glViewport(0, 0, width, height);
    was_resized[rank(glutGetWindow())] = 1;
}

/* winit takes one notch of xdotool's for two, so only the first of a step counts. */
static void mouse(int button, int state, int x, int y) {
    if (button <= GLUT_RIGHT_BUTTON || ++wheel_calls <= 2) LOG("button %d %d at %d %d", button, state, x, y);
}

static void wheel(int number, int way, int x, int y) {
    if (++wheel_calls == 1) LOG("wheel %d %d at %d %d", number, way, x, y);
}

static void visibility(int state) { LOG("visibility %d", state), glutVisibilityFunc(NULL); }
static void key_up(unsigned char key, int x, int y) { LOG("up %d at %d %d", key, x, y); }
static void motion(int x, int y) { LOG("drag to %d %d", x, y); }
static void closed(void) { LOG("closed"); }
static void timer(int value) { LOG("timer %d", value); }
static void chosen(int value) { LOG("entry %d of menu %d", value, glutGetMenu()); }

/* freeglut closes the windows after this, and we leave that to the system. */
static void at_exit(void) { puts("exit"), fflush(stdout), _exit(0); }

static void idle(void);

static void key_down(unsigned char key, int x, int y) {
    LOG("key %d at %d %d with %d", key, x, y, glutGetModifiers());
    if (key == 'd') glutDestroyWindow(glutGetWindow()), LOG("destroyed"), glutIdleFunc(idle);
    if (key == 'q') exit(0);
}

static void menu_state(int state) {
    printf("menu in use: %d\n", is_menu_open = state);
    glutIdleFunc(idle);
}

/* F12 follows the input of each step. freeglut also counts Shift and its like as special keys. */
static void special(int key, int x, int y) {
    if (key == GLUT_KEY_F12) glutIdleFunc(idle);
    else if (key <= GLUT_KEY_INSERT) LOG("special %d at %d %d", key, x, y);
}

static void begin_step(void) {
    printf("step %d\n", ++step);
    logs_frames = wheel_calls = 0, input = "";
    switch (step) {
    case 1: input = "search --name ^outer$ windowfocus --sync mousemove 200 150 key a A ctrl+c Escape Tab Left F3"; break;
    case 2: input = "mousemove 30 40 mousedown 1 mousemove 180 160 mouseup 1 click 4"; break;
    case 3: glutSetWindow(outer), glutMouseWheelFunc(wheel), input = "click 5 click 2"; break;
    case 4: glutSetWindow(first), glutPopWindow(), input = "mousemove 70 70 key x"; break;
    case 5: glutSetWindow(first), glutPushWindow(), input = "key x"; break;
    case 6: glutSetWindow(second), glutPositionWindow(100, 20), glutReshapeWindow(60, 90); break;
    case 7: glutSetWindow(first), glutHideWindow(); break;
    case 8: glutSetWindow(first), glutShowWindow(); break;
    case 9: glutSetWindow(outer), glutReshapeWindow(260, 220), glutPositionWindow(10, 20); break;
    case 10: glutSetWindow(outer), glutPopWindow(); break;
    case 11: glutSetWindow(outer), glutPushWindow(); break;
    case 12: input = "mousemove 30 160 click 3"; break;
    case 13: input = "mousemove 45 168 mousemove 50 170 click 1"; break;
    case 14: glutDestroyMenu(menu), glutSetWindow(outer), glutDetachMenu(GLUT_RIGHT_BUTTON), input = "click 3"; break;
    case 15: input = "mousemove 35 45 key d"; break;
    default: input = "key q";
    }
}

static void idle(void) {
    char command[200];
    if (logs_frames) LOG("idle");
    XSync(server, False);
    /* freeglut's own connection has caught up once this is answered. */
    glutGet(GLUT_WINDOW_X);
    if (++turn == TURNS) look(), begin_step();
    if (turn < 2 * TURNS) return;
    turn = 0;
    glutIdleFunc(NULL);
    /* A menu or a destroyed window takes the keys, so other callbacks end those steps. */
    snprintf(command, sizeof command, "xdotool %s sleep 0 %s", input, step == 12 || step == 13 || step >= 15 ? "" : "key F12");
    if (system(command) != 0) exit(1);
}

static int listen(int window) {
    glutDisplayFunc(display), glutReshapeFunc(reshape), glutVisibilityFunc(visibility), glutCloseFunc(closed);
    glutKeyboardFunc(key_down), glutSpecialFunc(special), glutMouseFunc(mouse), glutMotionFunc(motion);
    return windows[window_count++] = window;
}

static void describe(void) {
    GLenum queries[] = {GLUT_WINDOW_X,      GLUT_WINDOW_Y,            GLUT_WINDOW_WIDTH,        GLUT_WINDOW_HEIGHT,
                        GLUT_WINDOW_RGBA,   GLUT_WINDOW_NUM_CHILDREN, GLUT_WINDOW_DOUBLEBUFFER, GLUT_WINDOW_DEPTH_SIZE,
                        GLUT_WINDOW_CURSOR, GLUT_MENU_NUM_ITEMS,      GLUT_INIT_DISPLAY_MODE,   GLUT_SCREEN_WIDTH};
    for (size_t at = 0; at < sizeof queries / sizeof *queries; at++) printf("%d ", glutGet(queries[at]));
    printf("in %d\n", rank(glutGet(GLUT_WINDOW_PARENT)));
}

int main(int argc, char **argv) {
    /* A step whose input is lost would wait for ever. */
    alarm(120);
    server = XOpenDisplay(NULL);
    glutInit(&argc, argv);
    atexit(at_exit);
    LOG("%d arguments, the last %s", argc, argv[argc - 1]);
    describe();

    glutInitDisplayMode(GLUT_DOUBLE);
    outer = listen(glutCreateWindow("outer"));
    glutKeyboardUpFunc(key_up);
    menu = glutCreateMenu(chosen);
    glutAddMenuEntry("One", 1), glutAddMenuEntry("Two", 2), glutChangeToMenuEntry(1, "Seven", 7);
    glutAttachMenu(GLUT_RIGHT_BUTTON), glutMenuStateFunc(menu_state);
    describe();
    /* A back buffer shows when it is swapped, and a front one when it is flushed, both before there is a loop. */
    paint(), glFinish(), look();
    glutSwapBuffers(), glFinish(), look();
    glutInitDisplayMode(GLUT_SINGLE), glutInitWindowPosition(220, 180), glutInitWindowSize(100, 80);
    single = listen(glutCreateWindow("single"));
    paint(), glFinish(), look();

    glutInitDisplayMode(GLUT_DOUBLE);
    first = listen(glutCreateSubWindow(outer, 20, 20, 80, 80));
    second = listen(glutCreateSubWindow(outer, 60, 60, 80, 80));
    inner = listen(glutCreateSubWindow(first, 30, 10, 100, 20));
    describe();
    glutTimerFunc(0, timer, 1), glutTimerFunc(0, timer, 2);
    glutIdleFunc(idle);
    glutMainLoop();
    return 1;
}
