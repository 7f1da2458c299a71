/* The drawing of the viewer. draw.c has it in C, and ../mixed/src/lib.rs has it in Rust. */
#include <GL/gl.h>

/* A texture of four checks. */
GLuint make_checks(void);
/* A list that draws the floor with this texture. */
GLuint make_floor(GLuint texture);
/* Draws one frame from these two lists, turned about the upright. */
void draw_scene(GLuint model, GLuint floor, float degrees);
