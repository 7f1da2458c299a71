/* For programs that compile or #include GLM's source file. The functions are in the library, so this is only what
 * else such programs got from it.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "glm.h"

#ifndef T
#define T(x) (model->triangles[(x)])
#endif
