/* The name that this header has on macOS. */
#include "../GL/glut.h"
