/* As much of GLUT as digest.c needs, since no package has a Windows build of it to cross-compile against. */
#ifndef GLUT_STAND_IN_H
#define GLUT_STAND_IN_H

#include <stdlib.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/glu.h>

enum { GLUT_RGB, GLUT_DOUBLE, GLUT_DEPTH };

static SIZE glut_size;

#define glutInit(count, arguments)
#define glutInitDisplayMode(mode)
#define glutInitWindowSize(width, height) (glut_size.cx = (width), glut_size.cy = (height))

static __inline void glutCreateWindow(const char *title) {
    DWORD flags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format, .nVersion = 1, .dwFlags = flags, .cColorBits = 24, .cDepthBits = 24};
    HDC device = GetDC(CreateWindowA("STATIC", title, WS_POPUP | WS_VISIBLE, 0, 0, glut_size.cx, glut_size.cy, 0, 0, 0, 0));
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    if (!wglMakeCurrent(device, wglCreateContext(device))) abort();
}

#endif
