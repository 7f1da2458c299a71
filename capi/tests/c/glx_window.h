/* A window and contexts from GLX, as a program makes them that has no GLUT. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glx.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 32 };
static Display *display;
static XVisualInfo *visual;

static Window open_window(int x) {
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8, None};
    XSetWindowAttributes attributes;
    Window window;
    if (!display && (!XInitThreads() || !(display = XOpenDisplay(NULL)))) exit(1);
    if (!(visual = glXChooseVisual(display, DefaultScreen(display), wanted))) exit(1);
    attributes.colormap = XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
    attributes.border_pixel = 0;
    window = XCreateWindow(display, DefaultRootWindow(display), x, 0, SIDE, SIDE, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

static GLXContext use_new_context(Window window, GLXContext shared) {
    GLXContext context = glXCreateContext(display, visual, shared, True);
    if (!context || !glXMakeCurrent(display, window, context)) exit(1);
    return context;
}
