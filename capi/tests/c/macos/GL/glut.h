/* For digest.c, which names GLUT's header as other systems do. */
#include <GLUT/glut.h>
