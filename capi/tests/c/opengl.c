/* What C's OpenGL has beyond piglit's tests. It prints errors and colours, for two libraries to agree on. */
#include <pthread.h>
#include <string.h>

#include "glx_window.h"

/* The colours of the four quarters, in six levels, which rounding cannot tip. */
static void describe(char *text) {
    int quarter;
    for (quarter = 0; quarter < 4; quarter++) {
        GLubyte pixel[4];
        glReadPixels(SIDE / 4 + quarter % 2 * SIDE / 2, SIDE / 4 + quarter / 2 * SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        text += sprintf(text, " %d%d%d", (pixel[0] + 25) / 51, (pixel[1] + 25) / 51, (pixel[2] + 25) / 51);
    }
    sprintf(text, " error %#x", glGetError());
}

static void report(const char *subject) {
    char text[64];
    describe(text);
    printf("%s:%s\n", subject, text);
    glClear(GL_COLOR_BUFFER_BIT);
}

static const GLfloat square[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, places[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const GLubyte texels[4][4] = {{255, 0, 0, 255}, {0, 255, 102, 255}, {0, 0, 255, 255}, {255, 204, 255, 255}};

static void draw_square(void) {
    int corner;
    glBegin(GL_QUADS);
    for (corner = 0; corner < 4; corner++) {
        glTexCoord2fv(places[corner]);
        glMultiTexCoord2fARB(GL_TEXTURE1_ARB, places[corner][1], 2 * places[corner][0]);
        glVertex2fv(square[corner]);
    }
    glEnd();
}

static void load_texture(GLuint number, GLenum format, GLenum type) {
    glBindTexture(GL_TEXTURE_2D, number);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, format, type, texels);
    glEnable(GL_TEXTURE_2D);
}

static void textures(void) {
    load_texture(7, GL_BGRA, GL_UNSIGNED_BYTE);
    draw_square();
    report("BGRA");
    load_texture(7, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8);
    draw_square();
    report("packed");
    glActiveTextureARB(GL_TEXTURE1_ARB);
    load_texture(8, GL_ABGR_EXT, GL_UNSIGNED_BYTE);
    draw_square();
    report("two units");
    glDeleteTextures(1, (GLuint[]){8});
    draw_square();
    report("one deleted");
    glActiveTextureARB(GL_TEXTURE0_ARB);
    glBindTexture(GL_TEXTURE_1D, 7);
    report("another target");
}

static void quads(void) {
    GLuint list = glGenLists(1), corner;
    for (int is_listed = 0; is_listed < 2; is_listed++) {
        if (is_listed) glNewList(list, GL_COMPILE);
        glBegin(GL_QUADS);
        for (corner = 0; corner < 4; corner++) {
            glColor3f(corner == 1 || corner == 3, corner == 0, 0);
            glVertex2f(0.99f * square[corner][0], 0.99f * square[corner][1]);
        }
        glEnd();
        if (is_listed) glEndList(), glCallList(list);
        report(is_listed ? "a quad in a list" : "a quad");
    }
}

static void lighting(void) {
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glMaterialfv(GL_FRONT, GL_SPECULAR, (GLfloat[]){0.2f, 0.2f, 0.4f, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 129);
    glPushMatrix();
    glScalef(2, 2, 2);
    draw_square();
    report("scaled");
    glEnable(GL_RESCALE_NORMAL);
    draw_square();
    report("rescaled");
    glPopMatrix();
    load_texture(7, GL_RGBA, GL_UNSIGNED_BYTE);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    draw_square();
    report("separate specular");
}

static void arrays(void) {
    const GLushort indices[] = {9, 0, 1, 3};
    GLuint buffers[2];
    GLubyte *mapped;
    glGenBuffersARB(2, buffers);
    glBindBufferARB(GL_ARRAY_BUFFER_ARB, buffers[0]);
    glBufferDataARB(GL_ARRAY_BUFFER_ARB, sizeof square + sizeof texels, NULL, GL_STATIC_DRAW_ARB);
    glBufferSubDataARB(GL_ARRAY_BUFFER_ARB, 0, sizeof square, square);
    mapped = glMapBufferARB(GL_ARRAY_BUFFER_ARB, GL_READ_WRITE_ARB);
    memcpy(mapped + sizeof square, texels, sizeof texels);
    glUnmapBufferARB(GL_ARRAY_BUFFER_ARB);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, (void *)sizeof square);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glShadeModel(GL_FLAT);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    report("a buffer");
    glBindBufferARB(GL_ELEMENT_ARRAY_BUFFER_ARB, buffers[1]);
    glBufferDataARB(GL_ELEMENT_ARRAY_BUFFER_ARB, sizeof indices, indices, GL_STREAM_DRAW_ARB);
    glDrawRangeElements(GL_TRIANGLES, 0, 3, 3, GL_UNSIGNED_SHORT, (void *)2);
    report("a range");
    glBufferSubDataARB(GL_ARRAY_BUFFER_ARB, 40, 40, square);
    report("past its end");
    glDisableClientState(GL_COLOR_ARRAY);
    glDeleteBuffersARB(2, buffers);
    glInterleavedArrays(GL_C3F_V3F, 0, (GLfloat[]){0, 0, 1, -1, -1, 0, 0, 0, 1, 3, -1, 0, 0, 0.6f, 1, -1, 0.5f, 0});
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, "\0\1\2");
    report("interleaved");
}

static void lists(void) {
    GLfloat matrix[16];
    GLint depth;
    glNewList(40, GL_COMPILE);
    glCallList(41);
    glBindTexture(GL_TEXTURE_2D, 9);
    draw_square();
    glEndList();
    glNewList(41, GL_COMPILE_AND_EXECUTE);
    glTranslatef(1, 0, 0);
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    glTranslatef(-1, 0, 0);
    glEndList();
    load_texture(9, GL_RGBA, GL_UNSIGNED_BYTE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glListBase(42);
    glCallLists(1, GL_BYTE, (GLbyte[]){-2});
    printf("run while recorded: %g\n", matrix[12]);
    report("named before they exist");

    glNewList(42, GL_COMPILE);
    glTranslatef(1, 0, 0);
    glCallList(42);
    glTranslatef(0, 1, 0);
    glEndList();
    glPushMatrix();
    glCallList(42);
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    glPopMatrix();
    printf("recursive: %d\n", matrix[12] >= 64 && matrix[12] == matrix[13]);

    for (depth = 0; depth < 2000; depth++) glPushMatrix();
    report("a missing pop");
    for (; depth > 0; depth--) glPopMatrix();
    report("an extra pop");
}

static void text(void) {
    GLubyte pixels[SIDE * SIDE];
    GLuint first = glGenLists(96), at, sum = 0;
    glXUseXFont(XLoadFont(display, "fixed"), 32, 96, first);
    glWindowPos2iARB(1, 9);
    glListBase(first - 32);
    glCallLists(4, GL_UNSIGNED_BYTE, "Qgj!");
    glReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_UNSIGNED_BYTE, pixels);
    for (at = 0; at < sizeof pixels; at++) sum += pixels[at] ? at : 0;
    printf("an X font: %u\n", sum);
}

struct worker { Window window; GLXContext context; GLfloat green; char text[64]; };

static void *draw_shared(void *argument) {
    struct worker *worker = argument;
    int frame;
    glXMakeCurrent(display, worker->window, worker->context);
    for (frame = 0; frame < 50; frame++) {
        GLuint own = glGenLists(1);
        glNewList(own, GL_COMPILE);
        glColor3f(1, worker->green, 1);
        glCallList(40);
        glEndList();
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_TEXTURE_2D);
        glCallList(own);
        glDeleteLists(own, 1);
    }
    describe(worker->text);
    glXMakeCurrent(display, None, NULL);
    return NULL;
}

int main(void) {
    void (*const parts[])(void) = {textures, quads, lighting, arrays, lists, text};
    GLXContext first = use_new_context(open_window(0), NULL);
    struct worker workers[2];
    pthread_t threads[2];
    unsigned at;
    ((void (*)(GLbitfield))glXGetProcAddressARB((const GLubyte *)"glClear"))(GL_COLOR_BUFFER_BIT);
    for (at = 0; at < sizeof parts / sizeof *parts; at++) {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        parts[at]();
        glPopAttrib();
    }

    for (at = 0; at < 2; at++) {
        workers[at] = (struct worker){open_window(40 + 40 * at), glXCreateContext(display, visual, first, True), at, ""};
    }
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, first);
    for (at = 0; at < 2; at++) pthread_create(&threads[at], NULL, draw_shared, &workers[at]);
    for (at = 0; at < 2; at++) {
        pthread_join(threads[at], NULL);
        printf("shared with thread %u:%s\n", at, workers[at].text);
        glXDestroyContext(display, workers[at].context);
    }
    for (at = 0; at < 3; at++) {
        GLXContext last = use_new_context(open_window(0), NULL);
        draw_square();
        printf("not shared: %d %d\n", glIsList(40), glIsTexture(9));
        if (at == 0) glXDestroyContext(display, last);
        XCloseDisplay(display);
        display = NULL;
    }
    return 0;
}
