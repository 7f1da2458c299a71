/* Draws with the system's GLU and freeglut. Each line of input names a scene, whose RGBA rows go to the output.
   The lines "tess", "scale" and "widths" give numbers instead. `glu.rs` and `glut.rs` do the same with ours. */
#define GL_GLEXT_PROTOTYPES
#include <GL/freeglut.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 192 };
static char name[32];
static float a[4096];
#define IS(text) (strcmp(name, text) == 0)

static void put(float number) { fwrite(&number, sizeof number, 1, stdout); }

static void quadric(void) {
    GLUquadric *it = gluNewQuadric();
    gluQuadricDrawStyle(it, (GLenum[]){GLU_FILL, GLU_LINE, GLU_SILHOUETTE, GLU_POINT}[(int)a[1]]);
    gluQuadricNormals(it, (GLenum[]){GLU_NONE, GLU_FLAT, GLU_SMOOTH}[(int)a[2]]);
    gluQuadricOrientation(it, a[3] ? GLU_INSIDE : GLU_OUTSIDE);
    gluQuadricTexture(it, a[4]);
    if (a[2] == 1) glShadeModel(GL_FLAT);
    if (a[4]) glEnable(GL_TEXTURE_2D);
    if (a[0] == 0) gluSphere(it, 1.3, 13, 9);
    if (a[0] == 1) gluCylinder(it, 1.1, 0.5, 1.2, 11, 3);
    if (a[0] == 2) gluDisk(it, 0, 1.3, 11, 3);
    if (a[0] == 3) gluPartialDisk(it, 0.4, 1.3, 7, 2, 250, -200);
    gluDeleteQuadric(it);
}

static float side(int at) {
    float along = at % 256 / 64.0;
    return along < 1 ? along : along < 2 ? 1 : along < 3 ? 3 - along : 0;
}

/* The first number says which, and 25 control points of four numbers follow. */
static void nurbs(void) {
    float knots[] = {0, 0, 0, 0, 0.4, 1, 1, 1, 1}, straight[] = {0, 0, 1, 1}, bow[] = {0, 0, 0, 1, 1, 1};
    float square[257][2], corner[] = {0.8, 0.5, 0.5, 0.1, 0.2, 0.5};
    float arch[] = {0.2, 0.5, 1, 1, 2, 2, 0.8, 0.5, 1}, island[] = {0.4, 0.4, 0.6, 0.4, 0.5, 0.6, 0.4, 0.4};
    float texture[] = {0, 0, 0, 2, 1, 0, 1, 2}, colors[] = {1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 0, 1}, *points = a + 1;
    GLUnurbs *it = gluNewNurbsRenderer();
    gluNurbsProperty(it, GLU_SAMPLING_TOLERANCE, 2);
    glEnable(GL_AUTO_NORMAL);
    if (a[0] == 3) {
        glDisable(GL_LIGHTING);
        gluNurbsProperty(it, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE);
        gluNurbsProperty(it, GLU_U_STEP, 40);
        gluBeginCurve(it);
        glLineWidth(2);
        gluNurbsCurve(it, 5, (float[]){0, 0, 0.4, 1, 1}, 4, colors, 2, GL_MAP1_COLOR_4);
        gluNurbsCurve(it, 9, knots, 24, points, 4, GL_MAP1_VERTEX_4);
        gluEndCurve(it);
    } else {
        gluBeginSurface(it);
        if (a[0] == 1) glEnable(GL_TEXTURE_2D);
        gluNurbsSurface(it, 4, straight, 4, straight, 4, 2, texture, 2, 2, GL_MAP2_TEXTURE_COORD_2);
        gluNurbsSurface(it, 9, knots, 9, knots, 20, 4, points, 4, 4, a[0] == 1 ? GL_MAP2_VERTEX_4 : GL_MAP2_VERTEX_3);
        if (a[0] == 2) {
            for (int at = 0; at <= 256; at++) square[at][0] = side(at), square[at][1] = side(at + 192);
            gluBeginTrim(it), gluPwlCurve(it, 4, island, 2, GLU_MAP1_TRIM_2), gluEndTrim(it);
            gluBeginTrim(it), gluPwlCurve(it, 257, square[0], 2, GLU_MAP1_TRIM_2), gluEndTrim(it);
            gluBeginTrim(it), gluNurbsCurve(it, 6, bow, 3, arch, 3, GLU_MAP1_TRIM_3);
            gluPwlCurve(it, 3, corner, 2, GLU_MAP1_TRIM_2), gluEndTrim(it);
        }
        gluEndSurface(it);
    }
    gluDeleteNurbsRenderer(it);
}

static void shape(void) {
#define SHAPE(text, Name, ...) if (IS(text)) a[0] ? glutSolid##Name(__VA_ARGS__) : glutWire##Name(__VA_ARGS__)
    SHAPE("sphere", Sphere, 1.3, 13, 9);
    SHAPE("cone", Cone, 1.1, 1.3, 11, 3);
    SHAPE("cylinder", Cylinder, 0.9, 1.1, 11, 3);
    SHAPE("torus", Torus, 0.4, 1.0, 9, 13);
    SHAPE("cube", Cube, 1.7);
    SHAPE("tetrahedron", Tetrahedron);
    SHAPE("octahedron", Octahedron);
    SHAPE("dodecahedron", Dodecahedron);
    SHAPE("icosahedron", Icosahedron);
    SHAPE("rhombic", RhombicDodecahedron);
    SHAPE("sponge", SierpinskiSponge, 2, (double[]){0.1, 0.2, 0.3}, 1.4);
    SHAPE("teapot", Teapot, 1.0);
}

static double vertices[4096][3], *corners[3];
static int vertex_count, corner_count;
static void ignore(void) {}
static void corner(double *it) {
    corners[corner_count++ % 3] = it;
    if (corner_count % 3 == 0) for (int at = 0; at < 6; at++) put(corners[at / 2][at % 2]);
}
static void combine(double *place, void **ends, float *weights, void **out) {
    *out = memcpy(vertices[vertex_count++], place, sizeof *vertices);
}

/* The rule, the normal's z, and three contours of seven corners. */
static void tess(void) {
    GLUtesselator *it = gluNewTess();
    gluTessCallback(it, GLU_TESS_VERTEX, (_GLUfuncptr)corner);
    gluTessCallback(it, GLU_TESS_EDGE_FLAG, ignore);
    gluTessCallback(it, GLU_TESS_COMBINE, (_GLUfuncptr)combine);
    gluTessProperty(it, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_ODD + a[0]);
    gluTessNormal(it, 0, 0, a[1]);
    gluTessBeginPolygon(it, NULL);
    for (vertex_count = 0; vertex_count < 21; vertex_count++) {
        double *vertex = vertices[vertex_count];
        vertex[0] = a[2 + 2 * vertex_count], vertex[1] = a[3 + 2 * vertex_count], vertex[2] = 0;
        if (vertex_count % 7 == 0) gluTessBeginContour(it);
        gluTessVertex(it, vertex, vertex);
        if (vertex_count % 7 == 6) gluTessEndContour(it);
    }
    gluTessEndPolygon(it);
    gluDeleteTess(it);
}

static void *fonts[] = {GLUT_BITMAP_8_BY_13,        GLUT_BITMAP_9_BY_15,      GLUT_BITMAP_TIMES_ROMAN_10,
                        GLUT_BITMAP_TIMES_ROMAN_24, GLUT_BITMAP_HELVETICA_10, GLUT_BITMAP_HELVETICA_12,
                        GLUT_BITMAP_HELVETICA_18};

/* Six lines of eight characters, from this one on. */
static const unsigned char *ascii(int first) {
    static unsigned char text[6 * 9 + 1];
    for (int at = 0; at < 6 * 9; at++) text[at] = at % 9 == 8 ? '\n' : first++;
    return text;
}

static void widths(void) {
    for (int font = 0; font < 7; font++) {
        put(glutBitmapHeight(fonts[font]));
        for (int code = 1; code < 256; code++) put(glutBitmapWidth(fonts[font], code));
    }
    for (int mono = 0; mono < 2; mono++) {
        void *font = mono ? GLUT_STROKE_MONO_ROMAN : GLUT_STROKE_ROMAN;
        put(glutStrokeHeight(font));
        for (int code = 32; code < 127; code++) put(glutStrokeWidthf(font, code));
    }
}

static void picture(void) {
    static unsigned char pixels[SIDE * SIDE * 4];
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_LIGHTING), glEnable(GL_DEPTH_TEST);
    glNormal3f(0, 0, 1), glColor3f(1, 1, 1);
    glPushMatrix();
    if (IS("quadric")) quadric();
    else if (IS("nurbs")) nurbs();
    else if (IS("text")) {
        glDisable(GL_LIGHTING), glLoadIdentity(), glRasterPos2f(-1.7, 1.4);
        glutBitmapString(fonts[(int)a[0]], ascii(a[1]));
    } else if (IS("strokes")) {
        glDisable(GL_LIGHTING), glLoadIdentity(), glTranslatef(-1.7, 1.2, 0), glScalef(0.004, 0.004, 1);
        glutStrokeString(a[0] ? GLUT_STROKE_MONO_ROMAN : GLUT_STROKE_ROMAN, ascii(a[1]));
    } else {
        if (!a[0]) glDisable(GL_LIGHTING);
        if (IS("teapot")) glFrontFace(GL_CW);
        /* The last face to cover a pixel gives it its colour, and that face's last vertex. */
        if (a[0] == 2) glDisable(GL_DEPTH_TEST), glDisable(GL_CULL_FACE), glShadeModel(GL_FLAT), glEnable(GL_TEXTURE_2D);
        shape();
    }
    glPopMatrix();
    glPopAttrib();
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t at = 0; at < sizeof pixels; at++) put(pixels[at]);
}

int main(int argc, char **argv) {
    GLuint framebuffer, buffers[2];
    float texels[8 * 8 * 3], scaled[64 * 64];
    glutInit(&argc, argv);
    glutCreateWindow("reference");
    glGenFramebuffers(1, &framebuffer), glBindFramebuffer(GL_FRAMEBUFFER, framebuffer), glGenRenderbuffers(2, buffers);
    for (int at = 0; at < 2; at++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[at]);
        glRenderbufferStorage(GL_RENDERBUFFER, at ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, at ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[at]);
    }
    for (int at = 0; at < 8 * 8 * 3; at++) texels[at] = (at * 37 % 101) / 200.0 + 0.5;
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 8, 8, GL_RGB, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glViewport(0, 0, SIDE, SIDE), glPointSize(4), glEnable(GL_LIGHT0), glEnable(GL_CULL_FACE);
    glMatrixMode(GL_PROJECTION), glOrtho(-1.83, 1.81, -1.79, 1.82, -3, 3), glMatrixMode(GL_MODELVIEW);
    glRotatef(-50, 1, 0.3, 0.2);

    for (int count; scanf("%31s %d", name, &count) == 2; put(-1e30)) {
        for (int at = 0; at < count; at++) if (scanf("%f", a + at) != 1) return 1;
        if (IS("tess")) tess();
        else if (IS("widths")) widths();
        else if (IS("scale")) {
            gluScaleImage(GL_LUMINANCE, 12, 8, GL_FLOAT, texels, a[0], a[1], GL_FLOAT, scaled);
            for (int at = 0; at < a[0] * a[1]; at++) put(scaled[at]);
        } else picture();
    }
    return 0;
}
