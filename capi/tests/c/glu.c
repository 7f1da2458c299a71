/* Calls all of GLU, for a test that runs it on two libraries.
 *
 * Each line of its output is "name: tolerance number...". Each scene goes to NAME.rgb, and gets a line "NAME: picture".
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <GL/glut.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define CALLBACK_OF(function) ((_GLUfuncptr)(void (*)(void))(function))

enum { SIDE = 200 };

static void line(const char *name, double tolerance) { printf("\n%s: %g", name, tolerance); }
static void number(double value) { printf(" %.12g", value); }
static void on_error(GLenum code) { printf(" %u %d", code, gluErrorString(code) != NULL); }

static void begin_scene(void) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(41, 1, 1, 20);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    gluLookAt(1.1, -2.3, 3.1, 0, 0, 0.1, 0.1, 0, 1);
}

static void end_scene(const char *format, int variant) {
    static GLubyte pixels[SIDE][SIDE][3];
    char name[64];
    snprintf(name, sizeof name - 4, format, variant);
    printf("\n%s: picture", name);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    FILE *file = fopen(strcat(name, ".rgb"), "wb");
    fwrite(pixels, sizeof pixels, 1, file);
    fclose(file);
    glPopAttrib();
}

static void light(void) {
    static const GLfloat white[] = {1, 1, 1, 1};
    glMaterialfv(GL_FRONT, GL_SPECULAR, white);
    glMaterialf(GL_FRONT, GL_SHININESS, 60);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_NORMALIZE);
}

static GLubyte noise[4096];

static void texture(void) {
    gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 4, 4, GL_RGB, GL_UNSIGNED_BYTE, noise);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
}

static void strings(void) {
    const GLubyte *names = gluGetString(GLU_EXTENSIONS);
    line("strings", 0);
    number(atof((const char *)gluGetString(GLU_VERSION)));
    number(gluCheckExtension((const GLubyte *)"GLU_EXT_nurbs_tessellator", names));
    number(gluCheckExtension((const GLubyte *)"GLU_EXT_nurbs", names));
    number(!gluGetString(7));
    number(!strcmp((const char *)gluErrorString(GL_INVALID_VALUE), "invalid value"));
    for (GLenum code = GLU_NURBS_ERROR1; code <= GLU_NURBS_ERROR37; code++) number(!gluErrorString(code));
    number(!gluErrorString(7));
}

static void matrices(void) {
    GLdouble modelview[16], projection[16], flat[16] = {0}, out[4];
    GLint viewport[] = {10, 20, 300, 200};
    line("matrices", 1e-5);
    for (int which = 0; which < 6; which++) {
        glLoadIdentity();
        if (which == 0) gluPerspective(33, 1.7, 0.1, 50);
        if (which == 1) gluPerspective(33, 0, 1, 1);
        if (which == 2) gluLookAt(1, 2, 3, -1, 0.5, 0, 0, 2, 1);
        if (which == 3) gluLookAt(0, 5, 0, 0, 0, 0, 0, 1, 0);
        if (which == 4) gluOrtho2D(-1, 3, 2, 7);
        if (which == 5) gluPickMatrix(50, 60, 5, 8, viewport);
        glGetDoublev(GL_MODELVIEW_MATRIX, modelview);
        for (int i = 0; i < 16; i++) number(modelview[i]);
    }
    /* So far from the origin, single precision would lose these. */
    line("projections", 1e-4);
    for (int i = 0; i < 16; i++) modelview[i] = projection[i] = i % 5 == 0;
    modelview[12] = -1e7, projection[11] = -0.3, projection[4] = 0.2;
    number(gluProject(1e7 + 0.25, 0.5, -0.75, modelview, projection, viewport, out, out + 1, out + 2));
    for (int i = 0; i < 3; i++) number(out[i]);
    number(gluUnProject(111, 77, 0.3, modelview, projection, viewport, out, out + 1, out + 2));
    for (int i = 0; i < 3; i++) number(out[i]);
    number(gluUnProject4(111, 77, 0.3, 2, modelview, projection, viewport, 0.1, 0.9, out, out + 1, out + 2, out + 3));
    for (int i = 0; i < 4; i++) number(out[i]);
    number(gluProject(1, 1, 1, modelview, flat, viewport, out, out + 1, out + 2));
    number(gluUnProject(1, 1, 1, modelview, flat, viewport, out, out + 1, out + 2));
}

static void quadrics(void) {
    static GLfloat feedback[1 << 14];
    GLUquadric *quadric = gluNewQuadric();
    /* Blended, with no depth test, each shows the order of its faces. */
    for (int variant = 0; variant < 16; variant++) {
        begin_scene();
        light();
        glEnable(GL_COLOR_MATERIAL);
        glColor4f(1, 0.8f, 0.5f, 0.6f);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        gluQuadricOrientation(quadric, variant & 1 ? GLU_INSIDE : GLU_OUTSIDE);
        gluQuadricTexture(quadric, variant >> 1 & 1);
        gluQuadricNormals(quadric, GLU_FLAT);
        glShadeModel(GL_FLAT);
        if (variant & 2) texture();
        if (variant / 4 == 0) gluSphere(quadric, 1.2, 9, 6);
        if (variant / 4 == 1) gluCylinder(quadric, 1, 0.3, 1, 9, 3);
        if (variant / 4 == 2) gluDisk(quadric, 0, 1.2, 9, 3);
        if (variant / 4 == 3) gluPartialDisk(quadric, 0.4, 1.2, 9, 2, 30, 250);
        end_scene("quadric-%d", variant);
    }
    gluQuadricOrientation(quadric, GLU_OUTSIDE);
    gluQuadricTexture(quadric, GL_FALSE);
    gluQuadricNormals(quadric, GLU_SMOOTH);
    for (int style = GLU_POINT; style <= GLU_SILHOUETTE; style++) {
        begin_scene();
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glPointSize(3);
        glLineStipple(1, 0x3fff);
        if (style != GLU_FILL) glEnable(GL_LINE_STIPPLE);
        gluQuadricDrawStyle(quadric, style);
        gluSphere(quadric, 1.2, 9, 6);
        gluCylinder(quadric, 0.5, 0.2, 1, 7, 2);
        gluPartialDisk(quadric, 0, 1, 5, 2, 10, 200);
        end_scene("quadric-style-%d", style - GLU_POINT);
    }

    line("the most slices", 0);
    gluQuadricDrawStyle(quadric, GLU_POINT);
    glFeedbackBuffer(COUNT(feedback), GL_2D, feedback);
    glRenderMode(GL_FEEDBACK);
    gluDisk(quadric, 0.1, 0.2, 500, 1);
    number(glRenderMode(GL_RENDER));

    line("quadric errors", 0);
    gluQuadricCallback(quadric, GLU_ERROR, CALLBACK_OF(on_error));
    gluQuadricCallback(quadric, GLU_BEGIN, NULL);
    gluQuadricDrawStyle(quadric, GLU_FLAT);
    gluQuadricNormals(quadric, GLU_FILL);
    gluQuadricOrientation(quadric, 0);
    gluSphere(quadric, -1, 5, 5);
    gluSphere(quadric, 1, 1, 5);
    gluCylinder(quadric, 1, 1, 0, 5, 5);
    gluDisk(quadric, 2, 1, 5, -5);
    gluDeleteQuadric(quadric);
}

/* A position and a colour. */
typedef GLdouble Corner[6];
static Corner combined[16];
static int combined_count;

static void on_vertex(GLdouble *corner) {
    glColor3dv(corner + 3);
    glVertex3dv(corner);
}

static void on_combine(GLdouble position[3], GLdouble *ends[4], GLfloat weights[4], GLdouble **made, int *count) {
    GLdouble *corner = *made = combined[(*count)++ % COUNT(combined)];
    memcpy(corner, position, 3 * sizeof *corner);
    for (int part = 3; part < 6; part++) {
        corner[part] = 0;
        for (int end = 0; end < 4; end++) corner[part] += ends[end] ? weights[end] * ends[end][part] : 0;
    }
}

static void contour(GLUtesselator *tessellator, int count, int step, double radius) {
    static Corner corners[64];
    static int used;
    for (int i = 0; i < count; i++) {
        double angle = 2 * M_PI * i * step / count + 0.2;
        GLdouble *corner = corners[used++ % COUNT(corners)];
        memcpy(corner, (Corner){radius * cos(angle), radius * sin(angle), 0, 1, i % 2, i % 3 / 2.0}, sizeof(Corner));
        gluTessVertex(tessellator, corner, corner);
    }
}

static void tessellate(GLUtesselator *tessellator, int count, int step, int has_hole) {
    gluTessBeginPolygon(tessellator, &combined_count);
    for (int which = 0; which <= has_hole; which++) {
        gluTessBeginContour(tessellator);
        contour(tessellator, count, step, which ? 0.3 : 1.3);
        gluTessEndContour(tessellator);
    }
    gluTessEndPolygon(tessellator);
}

static void tessellator(void) {
    GLUtesselator *it = gluNewTess();
    gluTessCallback(it, GLU_TESS_BEGIN, CALLBACK_OF(glBegin));
    gluTessCallback(it, GLU_TESS_VERTEX, CALLBACK_OF(on_vertex));
    gluTessCallback(it, GLU_TESS_END, glEnd);
    gluTessCallback(it, GLU_TESS_ERROR, CALLBACK_OF(on_error));
    line("crossing with no combine", 0);
    tessellate(it, 5, 2, 0);

    gluTessCallback(it, GLU_TESS_COMBINE_DATA, CALLBACK_OF(on_combine));
    for (int variant = 0; variant < 3; variant++) {
        begin_scene();
        glEnable(GL_CULL_FACE);
        tessellate(it, variant ? 7 : 5, variant == 0 ? 2 : variant == 1 ? 1 : -1, 0);
        gluTessNormal(it, 0, 0, variant == 1);
        end_scene("tessellator-coloured-%d", variant);
    }
    line("crossings", 0);
    number(combined_count);

    gluTessCallback(it, GLU_TESS_VERTEX, CALLBACK_OF(glVertex3dv));
    for (int rule = GLU_TESS_WINDING_ODD; rule <= GLU_TESS_WINDING_ABS_GEQ_TWO; rule++) {
        begin_scene();
        gluTessNormal(it, 0, 0, rule == GLU_TESS_WINDING_NEGATIVE ? -1 : 1);
        gluTessProperty(it, GLU_TESS_WINDING_RULE, rule);
        tessellate(it, 5, 2, 1);
        end_scene("tessellator-rule-%d", rule - GLU_TESS_WINDING_ODD);
    }
    gluTessProperty(it, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_ODD);
    gluTessCallback(it, GLU_TESS_EDGE_FLAG, CALLBACK_OF(glEdgeFlag));
    for (int is_boundary_only = 0; is_boundary_only < 2; is_boundary_only++) {
        begin_scene();
        glPolygonMode(GL_FRONT_AND_BACK, is_boundary_only ? GL_FILL : GL_LINE);
        gluTessProperty(it, GLU_TESS_BOUNDARY_ONLY, is_boundary_only);
        gluBeginPolygon(it);
        contour(it, 6, 1, 1.3);
        gluNextContour(it, GLU_INTERIOR);
        contour(it, 3, 1, 0.6);
        gluEndPolygon(it);
        end_scene("tessellator-outline-%d", is_boundary_only);
    }

    line("tessellator properties and errors", 0);
    gluTessProperty(it, GLU_TESS_TOLERANCE, 0.25);
    for (GLenum which = GLU_TESS_WINDING_RULE; which <= GLU_TESS_TOLERANCE + 1; which++) {
        GLdouble value = 7;
        gluGetTessProperty(it, which, &value);
        number(value);
    }
    gluTessProperty(it, GLU_TESS_TOLERANCE, 2);
    gluTessProperty(it, GLU_FILL, 0);
    gluTessCallback(it, GLU_FILL, NULL);
    gluTessVertex(it, (Corner){1e200}, NULL);
    gluTessBeginContour(it);
    gluTessBeginPolygon(it, NULL);
    gluTessEndContour(it);
    gluDeleteTess(it);
}

static GLfloat hill[4][4][3], sheet[5][5][4];
static GLfloat bezier[] = {0, 0, 0, 0, 1, 1, 1, 1}, two_spans[] = {0, 0, 0, 0, 0.4f, 1, 1, 1, 1}, straight[] = {0, 0, 1, 1};

static void hill_map(GLUnurbs *nurbs) { gluNurbsSurface(nurbs, 8, bezier, 8, bezier, 12, 3, **hill, 4, 4, GL_MAP2_VERTEX_3); }

static void polyline_loop(GLUnurbs *nurbs, int count, GLfloat *points) {
    gluBeginTrim(nurbs);
    gluPwlCurve(nurbs, count, points, 2, GLU_MAP1_TRIM_2);
    gluEndTrim(nurbs);
}

enum { HILL, SHEET, TRIMMED_HILL, TRIMMED_SHEET, CURVE };

static void draw_nurbs(GLUnurbs *nurbs, int shape) {
    if (shape == CURVE) {
        GLfloat colours[] = {1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 0, 1};
        gluBeginCurve(nurbs);
        gluNurbsCurve(nurbs, 5, (GLfloat[]){0, 0, 0.4f, 1, 1}, 4, colours, 2, GL_MAP1_COLOR_4);
        gluNurbsCurve(nurbs, 9, two_spans, 24, **sheet, 4, GL_MAP1_VERTEX_4);
        gluEndCurve(nurbs);
        return;
    }
    gluBeginSurface(nurbs);
    if (shape == SHEET)
        gluNurbsSurface(nurbs, 4, straight, 4, straight, 4, 2, (GLfloat[]){0, 0, 0, 1, 1, 0, 1, 1}, 2, 2, GL_MAP2_TEXTURE_COORD_2);
    if (shape == HILL || shape == TRIMMED_HILL) hill_map(nurbs);
    else gluNurbsSurface(nurbs, 9, two_spans, 9, two_spans, 20, 4, **sheet, 4, 4, GL_MAP2_VERTEX_4);
    if (shape == TRIMMED_HILL || shape == TRIMMED_SHEET) {
        polyline_loop(nurbs, 5, (GLfloat[]){0, 0, 1, 0, 1, 1, 0, 1, 0, 0});
        gluBeginTrim(nurbs);
        gluNurbsCurve(nurbs, 8, bezier, 2, (GLfloat[]){0.3f, 0.5f, 0.3f, 0.8f, 0.7f, 0.8f, 0.7f, 0.5f}, 4, GLU_MAP1_TRIM_2);
        gluPwlCurve(nurbs, 3, (GLfloat[]){0.7f, 0.5f, 0.5f, 0.2f, 0.3f, 0.5f}, 2, GLU_MAP1_TRIM_2);
        gluEndTrim(nurbs);
    }
    gluEndSurface(nurbs);
}

static void count_vertex(GLfloat *position, int *count) { *count += position != NULL; }

static void nurbs_scenes(void) {
    /* Once it has had domain distance, SGI's GLU does not go on to the methods of object space. */
    static const GLfloat methods[][3] = {
        {GLU_PATH_LENGTH, GLU_SAMPLING_TOLERANCE, 37},
        {GLU_PARAMETRIC_ERROR, GLU_PARAMETRIC_TOLERANCE, 3},
        {GLU_OBJECT_PATH_LENGTH, GLU_SAMPLING_TOLERANCE, 0.9f},
        {GLU_OBJECT_PARAMETRIC_ERROR, GLU_PARAMETRIC_TOLERANCE, 0.05f},
        {GLU_DOMAIN_DISTANCE, GLU_U_STEP, 7},
    };
    GLUnurbs *nurbs = gluNewNurbsRenderer();
    gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 10);
    for (int shape = HILL; shape <= CURVE; shape++) {
        begin_scene();
        /* Normals go by the state when the list runs. */
        glNewList(1, GL_COMPILE);
        draw_nurbs(nurbs, shape);
        glEndList();
        if (shape != CURVE) light();
        if (shape == SHEET) texture();
        glEnable(GL_AUTO_NORMAL);
        glEnable(GL_DEPTH_TEST);
        glCallList(1);
        end_scene(shape == TRIMMED_HILL || shape == TRIMMED_SHEET ? "nurbs-trimmed-%d" : "nurbs-filled-%d", shape);
    }
    gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH);
    for (int shape = HILL; shape <= TRIMMED_SHEET; shape++) {
        begin_scene();
        draw_nurbs(nurbs, shape);
        end_scene(shape >= TRIMMED_HILL ? "nurbs-trimmed-patches-%d" : "nurbs-patches-%d", shape);
    }
    gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_OUTLINE_POLYGON);
    gluNurbsProperty(nurbs, GLU_V_STEP, 9);
    for (int variant = 0; variant < 2 * COUNT(methods); variant++) {
        begin_scene();
        gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, methods[variant / 2][0]);
        gluNurbsProperty(nurbs, methods[variant / 2][1], methods[variant / 2][2]);
        draw_nurbs(nurbs, variant % 2);
        end_scene("nurbs-wires-%d", variant);
    }
    gluDeleteNurbsRenderer(nurbs);

    nurbs = gluNewNurbsRenderer();
    begin_scene();
    light();
    glEnable(GL_DEPTH_TEST);
    gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 10);
    gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
    gluNurbsCallback(nurbs, GLU_NURBS_BEGIN, CALLBACK_OF(glBegin));
    gluNurbsCallback(nurbs, GLU_NURBS_NORMAL, CALLBACK_OF(glNormal3fv));
    gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, CALLBACK_OF(glVertex3fv));
    gluNurbsCallback(nurbs, GLU_NURBS_END, glEnd);
    draw_nurbs(nurbs, HILL);
    end_scene("nurbs-called-back", 0);

    line("vertices of a curve, in view and culled", 0);
    gluNurbsCallback(nurbs, GLU_NURBS_VERTEX_DATA, CALLBACK_OF(count_vertex));
    gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
    gluNurbsProperty(nurbs, GLU_CULLING, GL_TRUE);
    for (int shift = 0; shift < 10; shift += 9) {
        GLfloat identity[16] = {1, [5] = 1, [10] = 1, [15] = 1}, moved[16] = {0.5f, [5] = 0.5f, [10] = 0.5f, [12] = shift, [15] = 1};
        int count = 0;
        (shift ? gluNurbsCallbackDataEXT : gluNurbsCallbackData)(nurbs, &count);
        gluLoadSamplingMatrices(nurbs, moved, identity, (GLint[]){0, 0, 333, 333});
        draw_nurbs(nurbs, CURVE);
        number(count);
    }
    gluDeleteNurbsRenderer(nurbs);
}

static GLenum first_error;
static void keep_first_error(GLenum code) { first_error = first_error ? first_error : code; }

static void nurbs_errors(void) {
    static const GLenum properties[] = {GLU_AUTO_LOAD_MATRIX, GLU_CULLING, GLU_PARAMETRIC_TOLERANCE, GLU_SAMPLING_TOLERANCE,
                                        GLU_DISPLAY_MODE, GLU_SAMPLING_METHOD, GLU_U_STEP, GLU_V_STEP, GLU_NURBS_MODE};
    GLUnurbs *nurbs = gluNewNurbsRenderer();
    line("NURBS properties", 0);
    for (int i = 0; i < COUNT(properties); i++) {
        GLfloat value = 7;
        gluGetNurbsProperty(nurbs, properties[i], &value);
        number(value);
    }
    gluDeleteNurbsRenderer(nurbs);

    line("NURBS errors", 0);
    for (int which = 0; which < 15; which++) {
        nurbs = gluNewNurbsRenderer();
        gluNurbsCallback(nurbs, GLU_NURBS_ERROR, CALLBACK_OF(keep_first_error));
        first_error = 0;
        if (which < 8) gluBeginCurve(nurbs);
        if (which >= 13) gluBeginSurface(nurbs), hill_map(nurbs);
        switch (which) {
        case 0: gluNurbsCurve(nurbs, 8, bezier, 3, **hill, 0, GL_MAP1_VERTEX_3); break;
        case 1: gluNurbsCurve(nurbs, 6, bezier, 3, **hill, 4, GL_MAP1_VERTEX_3); break;
        case 2: gluNurbsCurve(nurbs, 4, bezier, 3, **hill, 2, GL_MAP1_VERTEX_3); break;
        case 3: gluNurbsCurve(nurbs, 4, (GLfloat[]){0, 1, 3, 2}, 3, **hill, 2, GL_MAP1_VERTEX_3); break;
        case 4: gluNurbsCurve(nurbs, 8, bezier, 3, **hill, 2, GL_MAP1_VERTEX_3); break;
        case 5: gluNurbsCurve(nurbs, 8, bezier, -3, **hill, 4, GL_MAP1_VERTEX_3); break;
        case 6: gluNurbsCurve(nurbs, 8, bezier, 3, **hill, 4, GL_LINES); break;
        case 7: gluBeginCurve(nurbs); break;
        case 8: gluEndCurve(nurbs); break;
        case 9: gluBeginTrim(nurbs); break;
        case 10: gluNurbsProperty(nurbs, GLU_FILL, 1); break;
        case 11: gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, 1); break;
        case 12: gluNurbsCallback(nurbs, GLU_FILL, NULL); break;
        case 13: gluEndTrim(nurbs); break;
        case 14: gluBeginTrim(nurbs); break;
        }
        if (which < 8) gluEndCurve(nurbs);
        if (which >= 13) gluEndSurface(nurbs);
        number(first_error);
        gluDeleteNurbsRenderer(nurbs);
    }
}

static void print_levels(GLenum target, int first, int last) {
    for (int level = first; level <= last; level++) {
        static GLubyte texels[4096];
        GLint width, height;
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &width);
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_HEIGHT, &height);
        number(100 * width);
        if (width) glGetTexImage(target, level, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        for (int i = 0; i < 4 * width * height; i++) number(texels[i]);
    }
}

static void images(void) {
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_BYTE, GL_UNSIGNED_SHORT, GL_SHORT, GL_UNSIGNED_INT, GL_INT, GL_FLOAT};
    /* GL_UNSIGNED_BYTE_3_3_2 and the like, which the headers of OpenGL 1.1 lack. The first four hold RGB. */
    static const GLenum packed[] = {0x8032, 0x8362, 0x8363, 0x8364, 0x8033, 0x8365, 0x8034, 0x8366, 0x8035, 0x8367, 0x8036, 0x8368};
    static GLuint given[1024];
    GLubyte scaled[256];
    for (int i = 0; i < COUNT(types); i++) {
        line("scaled through each type", 3);
        memset(scaled, 0, sizeof scaled);
        number(gluScaleImage(GL_RGB, 5, 3, GL_UNSIGNED_BYTE, noise, 7, 5, types[i], given));
        number(gluScaleImage(GL_RGB, 7, 5, types[i], given, 3, 4, GL_UNSIGNED_BYTE, scaled));
        for (int at = 0; at < 48; at++) number(scaled[at]);
        if (types[i] == GL_BYTE || types[i] == GL_SHORT || types[i] == GL_INT) continue;
        line("mipmaps of each type", 2);
        number(gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 7, 5, GL_RGB, types[i], given));
        print_levels(GL_TEXTURE_2D, 0, 3);
    }
    for (int i = 0; i < COUNT(packed); i++) {
        GLenum format = i < 4 ? GL_RGB : GL_RGBA;
        line("scaled from and to a packed type", 2);
        memset(scaled, 0, sizeof scaled);
        number(gluScaleImage(format, 3, 2, packed[i], noise, 3, 2, packed[i], given));
        number(gluScaleImage(format, 3, 2, packed[i], given, 5, 3, GL_UNSIGNED_BYTE, scaled));
        for (int at = 0; at < 60; at++) number(scaled[at]);
    }

    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 9);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    line("mipmaps under the pixel store", 2);
    number(gluBuild2DMipmaps(GL_TEXTURE_2D, 2, 4, 4, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, noise));
    print_levels(GL_TEXTURE_2D, 0, 2);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glPixelStorei(GL_PACK_ROW_LENGTH, 5);
    glPixelStorei(GL_PACK_SKIP_ROWS, 1);
    line("scaled under the pixel store", 2);
    memset(scaled, 0, sizeof scaled);
    number(gluScaleImage(GL_LUMINANCE, 5, 5, GL_UNSIGNED_SHORT, noise, 3, 2, GL_UNSIGNED_BYTE, scaled));
    for (int at = 0; at < 32; at++) number(scaled[at]);
    glPopClientAttrib();

    line("mipmaps of a row", 2);
    number(gluBuild1DMipmaps(GL_TEXTURE_1D, 4, 6, GL_RGBA, GL_UNSIGNED_BYTE, noise));
    print_levels(GL_TEXTURE_1D, 0, 3);
    line("some levels", 2);
    glBindTexture(GL_TEXTURE_1D, 1);
    glBindTexture(GL_TEXTURE_2D, 2);
    number(gluBuild1DMipmapLevels(GL_TEXTURE_1D, 4, 8, GL_RGBA, GL_UNSIGNED_BYTE, 0, 1, 2, noise));
    print_levels(GL_TEXTURE_1D, 0, 3);
    number(gluBuild2DMipmapLevels(GL_TEXTURE_2D, 4, 8, 4, GL_RGBA, GL_UNSIGNED_BYTE, 1, 2, 3, noise));
    print_levels(GL_TEXTURE_2D, 0, 4);

    line("image errors", 0);
    number(gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 0, 4, GL_RGB, GL_UNSIGNED_BYTE, noise));
    number(gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 4, 4, GL_LINES, GL_UNSIGNED_BYTE, noise));
    number(gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 4, 4, GL_RGB, GL_LINES, noise));
    number(gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 4, 4, GL_RGB, packed[4], noise));
    number(gluBuild2DMipmapLevels(GL_TEXTURE_2D, 3, 4, 4, GL_RGB, GL_UNSIGNED_BYTE, 1, 0, 2, noise));
    number(gluBuild2DMipmapLevels(GL_TEXTURE_2D, 3, 4, 4, GL_RGB, GL_UNSIGNED_BYTE, 0, 0, 3, noise));
    number(gluScaleImage(GL_RGB, -1, 4, GL_UNSIGNED_BYTE, noise, 2, 2, GL_UNSIGNED_BYTE, scaled));
    number(gluScaleImage(GL_RGB, 0, 4, GL_UNSIGNED_BYTE, noise, 2, 2, GL_UNSIGNED_BYTE, scaled));
}

static void display(void) {
    for (int i = 0; i < COUNT(noise); i++) noise[i] = (i * i * 37 + i * 101 + 50) % 251;
    for (int u = 0; u < 5; u++) {
        for (int v = 0; v < 5; v++) {
            float weight = 1 + 0.1f * ((u * 5 + v) * 7 % 4), height = 0.15f * ((u * 5 + v) * (u * 5 + v) % 7) - 0.4f;
            memcpy(sheet[u][v], (GLfloat[]){0.5f * (u - 2) * weight, 0.5f * (v - 2) * weight, height * weight, weight}, 16);
            if (u < 4 && v < 4) memcpy(hill[u][v], (GLfloat[]){0.7f * u - 1, 0.7f * v - 1, u % 3 && v % 3 ? 1.2f : -0.3f}, 12);
        }
    }
    strings();
    matrices();
    quadrics();
    tessellator();
    nurbs_scenes();
    nurbs_errors();
    images();
    line("OpenGL's error", 0);
    number(glGetError());
    exit(0);
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(SIDE, SIDE);
    glutCreateWindow("GLU");
    glutDisplayFunc(display);
    glutMainLoop();
    return 1;
}
