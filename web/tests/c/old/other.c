#include <GL/gl.h>
#include "Shared.h"

int start_value = 7;
/* The C library has a function of this name. */
float system = 1;

void announce(int first) { printf("announced %d\n", first); }

/* Its caller has the two the other way round, which a desktop's registers forgive. */
double mixed(int whole, double real) { return 10 * whole + real; }

doubled(number) { printf("doubled %d\n", 2 * number); }

void paint(count)
{
    glColor3f(system * (count == 0), count != 0, 0);
    glRectf(-1, -1, 1, 1);
}
