/* The name that this header has on macOS. */
#include "../GL/gl.h"
