/* What freeglut adds to GLUT and old programs use, on wavelist. */
#ifndef WAVELIST_FREEGLUT_H
#define WAVELIST_FREEGLUT_H

#include <GL/glut.h>
#include <stdarg.h>

#define FREEGLUT 1

#ifdef __cplusplus
extern "C" {
#endif

/* Display modes, which have no effect. */
#define GLUT_CAPTIONLESS 1024
#define GLUT_BORDERLESS 2048
#define GLUT_SRGB 4096
#define GLUT_AUX 4096
#define GLUT_AUX1 4096
#define GLUT_AUX2 8192
#define GLUT_AUX3 16384
#define GLUT_AUX4 32768

/* Keys. No callback is given these. */
#define GLUT_KEY_NUM_LOCK 109
#define GLUT_KEY_BEGIN 110
#define GLUT_KEY_DELETE 111
#define GLUT_KEY_SHIFT_L 112
#define GLUT_KEY_SHIFT_R 113
#define GLUT_KEY_CTRL_L 114
#define GLUT_KEY_CTRL_R 115
#define GLUT_KEY_ALT_L 116
#define GLUT_KEY_ALT_R 117
#define GLUT_KEY_SUPER_L 118
#define GLUT_KEY_SUPER_R 119

/* For glutGetModifiers. */
#define GLUT_ACTIVE_SUPER 8

/* For glutGet and glutSetOption. */
#define GLUT_INIT_STATE 124
#define GLUT_ACTION_ON_WINDOW_CLOSE 505
#define GLUT_WINDOW_BORDER_WIDTH 506
#define GLUT_WINDOW_BORDER_HEIGHT 507
#define GLUT_WINDOW_HEADER_HEIGHT 507
#define GLUT_VERSION 508
#define GLUT_RENDERING_CONTEXT 509
#define GLUT_DIRECT_RENDERING 510
#define GLUT_FULL_SCREEN 511
#define GLUT_INIT_MAJOR_VERSION 512
#define GLUT_INIT_MINOR_VERSION 513
#define GLUT_INIT_FLAGS 514
#define GLUT_INIT_PROFILE 515

/* Values of those options. */
#define GLUT_ACTION_EXIT 0
#define GLUT_ACTION_GLUTMAINLOOP_RETURNS 1
#define GLUT_ACTION_CONTINUE_EXECUTION 2
#define GLUT_CREATE_NEW_CONTEXT 0
#define GLUT_USE_CURRENT_CONTEXT 1
#define GLUT_FORCE_INDIRECT_CONTEXT 0
#define GLUT_ALLOW_DIRECT_CONTEXT 1
#define GLUT_TRY_DIRECT_CONTEXT 2
#define GLUT_FORCE_DIRECT_CONTEXT 3

/* Flags and profiles of a context. */
#define GLUT_DEBUG 1
#define GLUT_FORWARD_COMPATIBLE 2
#define GLUT_CORE_PROFILE 1
#define GLUT_COMPATIBILITY_PROFILE 2

/* Starting, and the loop. */
void glutInitContextVersion(int major, int minor);
void glutInitContextFlags(int flags);
void glutInitContextProfile(int profile);
void glutInitErrorFunc(void (*callback)(const char *format, va_list arguments));
void glutInitWarningFunc(void (*callback)(const char *format, va_list arguments));
void glutSetOption(GLenum option, int value);
void glutMainLoopEvent(void);
void glutLeaveMainLoop(void);
void glutExit(void);

/* Windows and menus. */
void glutFullScreenToggle(void);
void glutLeaveFullScreen(void);
void glutSetWindowData(void *data);
void *glutGetWindowData(void);
void glutSetMenuData(void *data);
void *glutGetMenuData(void);
void glutMouseWheelFunc(void (*callback)(int wheel, int direction, int x, int y));
void glutPositionFunc(void (*callback)(int x, int y));
void glutCloseFunc(void (*callback)(void));
void glutWMCloseFunc(void (*callback)(void));
void glutMenuDestroyFunc(void (*callback)(void));

/* Text. */
void glutBitmapString(void *font, const unsigned char *text);
int glutBitmapHeight(void *font);
void glutStrokeString(void *font, const unsigned char *text);
GLfloat glutStrokeHeight(void *font);
GLfloat glutStrokeWidthf(void *font, int character);
GLfloat glutStrokeLengthf(void *font, const unsigned char *text);

/* Shapes. */
void glutSolidCylinder(double radius, double height, GLint slices, GLint stacks);
void glutWireCylinder(double radius, double height, GLint slices, GLint stacks);
void glutSolidRhombicDodecahedron(void);
void glutWireRhombicDodecahedron(void);
void glutSolidSierpinskiSponge(int levels, double center[3], double scale);
void glutWireSierpinskiSponge(int levels, double center[3], double scale);

/* OpenGL's functions by name. */
typedef void (*GLUTproc)(void);
GLUTproc glutGetProcAddress(const char *name);

#ifdef __cplusplus
}
#endif

#endif
