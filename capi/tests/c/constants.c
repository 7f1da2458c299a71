/* Gives every constant of constants.inc to each call that takes one, and prints what comes of it. */
#include "glx_window.h"

static const struct { const char *name; GLenum value; } constants[] = {
#include "constants.inc"
};

#define TRY(call) (call, printf("%s %s: %#x\n", name, #call, glGetError()))

#define ASK(type, call)                                                          \
    do {                                                                         \
        type out[32];                                                            \
        int at;                                                                  \
        for (at = 0; at < 32; at++) out[at] = 77;                                \
        call;                                                                    \
        printf("%s %s: %#x", name, #call, glGetError());                         \
        for (at = 0; at < 32 && out[at] != 77; at++) printf(" %.4g", 0. + out[at]); \
        printf("\n");                                                            \
    } while (0)

int main(void) {
    const GLfloat ones[4] = {1, 1, 1, 1};
    size_t index;
    use_new_context(open_window(0), NULL);
    for (index = 0; index < sizeof constants / sizeof *constants; index++) {
        const char *name = constants[index].name;
        const GLenum it = constants[index].value;
        ASK(GLdouble, glGetDoublev(it, out));
        ASK(GLint, glGetIntegerv(it, out));
        ASK(GLboolean, glGetBooleanv(it, out));
        ASK(GLfloat, glGetLightfv(GL_LIGHT0, it, out));
        ASK(GLint, glGetMaterialiv(GL_BACK, it, out));
        ASK(GLfloat, glGetTexParameterfv(GL_TEXTURE_2D, it, out));
        ASK(GLdouble, glGetTexGendv(GL_T, it, out));
        ASK(GLfloat, glGetPixelMapfv(it, out));
        ASK(GLfloat, glGetMapfv(it, GL_COEFF, out));

        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
        TRY(glEnable(it));
        TRY(glEnableClientState(it));
        TRY(glBlendFunc(it, GL_ZERO));
        TRY(glColorMaterial(GL_FRONT, it));
        TRY(glCullFace(it));
        TRY(glDepthFunc(it));
        TRY(glDrawBuffer(it));
        TRY(glFogfv(it, ones));
        TRY(glFogi(GL_FOG_MODE, it));
        TRY(glHint(it, GL_NICEST));
        TRY(glLightfv(GL_LIGHT1, it, ones));
        TRY(glLogicOp(it));
        TRY(glMaterialfv(GL_FRONT, it, ones));
        TRY(glPixelStorei(it, 1));
        TRY(glPixelTransferf(it, 1));
        TRY(glPolygonMode(GL_FRONT_AND_BACK, it));
        TRY(glShadeModel(it));
        TRY(glStencilOp(GL_KEEP, GL_KEEP, it));
        TRY(glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, it));
        TRY(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, it));
        TRY(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, it));
        TRY(glVertexPointer(3, it, 0, ones));
        glPopClientAttrib();
        glPopAttrib();
    }
    return 0;
}
