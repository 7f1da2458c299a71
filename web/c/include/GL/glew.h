/* glew.h, for a program that starts GLEW and then draws with OpenGL 1. Our calls need no loading.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#include <GL/gl.h>
#include <GL/glu.h>

#define GLEW_OK 0
#define glewInit() ((GLenum)GLEW_OK)
#define glewGetErrorString(error) gluErrorString(error)
