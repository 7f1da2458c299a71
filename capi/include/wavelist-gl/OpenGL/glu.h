/* The name that this header has on macOS. */
#include "../GL/glu.h"
