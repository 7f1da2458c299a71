/* glu.h: the OpenGL Utility library, version 1.3, served by wavelist.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_GLU_H
#define WAVELIST_GLU_H
/* Other headers look for these, to learn whether GLU has been declared. */
#define __glu_h__
#define __GLU_H__

#include "gl.h"

#ifdef _WIN32
#define WAVELIST_GLU_CALL __stdcall
#else
#define WAVELIST_GLU_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What this library has */
#define GLU_VERSION_1_1 1
#define GLU_VERSION_1_2 1
#define GLU_VERSION_1_3 1
#define GLU_EXT_nurbs_tessellator 1
#define GLU_EXT_object_space_tess 1

/* Truth, strings and general errors */
#define GLU_FALSE 0
#define GLU_TRUE 1
#define GLU_VERSION 100800
#define GLU_EXTENSIONS 100801
#define GLU_INVALID_ENUM 100900
#define GLU_INVALID_VALUE 100901
#define GLU_OUT_OF_MEMORY 100902
#define GLU_INCOMPATIBLE_GL_VERSION 100903
#define GLU_INVALID_OPERATION 100904

/* Quadrics: normals, draw styles and orientations */
#define GLU_SMOOTH 100000
#define GLU_FLAT 100001
#define GLU_NONE 100002
#define GLU_POINT 100010
#define GLU_LINE 100011
#define GLU_FILL 100012
#define GLU_SILHOUETTE 100013
#define GLU_OUTSIDE 100020
#define GLU_INSIDE 100021

/* The tessellator: callbacks */
#define GLU_TESS_BEGIN 100100
#define GLU_TESS_VERTEX 100101
#define GLU_TESS_END 100102
#define GLU_TESS_ERROR 100103
#define GLU_TESS_EDGE_FLAG 100104
#define GLU_TESS_COMBINE 100105
#define GLU_TESS_BEGIN_DATA 100106
#define GLU_TESS_VERTEX_DATA 100107
#define GLU_TESS_END_DATA 100108
#define GLU_TESS_ERROR_DATA 100109
#define GLU_TESS_EDGE_FLAG_DATA 100110
#define GLU_TESS_COMBINE_DATA 100111
#define GLU_BEGIN 100100
#define GLU_VERTEX 100101
#define GLU_END 100102
#define GLU_ERROR 100103
#define GLU_EDGE_FLAG 100104

/* Its kinds of contour, which gluNextContour does not need */
#define GLU_CW 100120
#define GLU_CCW 100121
#define GLU_INTERIOR 100122
#define GLU_EXTERIOR 100123
#define GLU_UNKNOWN 100124

/* Its properties and winding rules */
#define GLU_TESS_WINDING_RULE 100140
#define GLU_TESS_BOUNDARY_ONLY 100141
#define GLU_TESS_TOLERANCE 100142
#define GLU_TESS_WINDING_ODD 100130
#define GLU_TESS_WINDING_NONZERO 100131
#define GLU_TESS_WINDING_POSITIVE 100132
#define GLU_TESS_WINDING_NEGATIVE 100133
#define GLU_TESS_WINDING_ABS_GEQ_TWO 100134
#define GLU_TESS_MAX_COORD 1.0e150

/* Its errors */
#define GLU_TESS_MISSING_BEGIN_POLYGON 100151
#define GLU_TESS_MISSING_BEGIN_CONTOUR 100152
#define GLU_TESS_MISSING_END_POLYGON 100153
#define GLU_TESS_MISSING_END_CONTOUR 100154
#define GLU_TESS_COORD_TOO_LARGE 100155
#define GLU_TESS_NEED_COMBINE_CALLBACK 100156
#define GLU_TESS_ERROR1 100151
#define GLU_TESS_ERROR2 100152
#define GLU_TESS_ERROR3 100153
#define GLU_TESS_ERROR4 100154
#define GLU_TESS_ERROR5 100155
#define GLU_TESS_ERROR6 100156
#define GLU_TESS_ERROR7 100157
#define GLU_TESS_ERROR8 100158

/* NURBS: properties and their values */
#define GLU_NURBS_MODE 100160
#define GLU_NURBS_TESSELLATOR 100161
#define GLU_NURBS_RENDERER 100162
#define GLU_AUTO_LOAD_MATRIX 100200
#define GLU_CULLING 100201
#define GLU_PARAMETRIC_TOLERANCE 100202
#define GLU_SAMPLING_TOLERANCE 100203
#define GLU_DISPLAY_MODE 100204
#define GLU_SAMPLING_METHOD 100205
#define GLU_U_STEP 100206
#define GLU_V_STEP 100207
#define GLU_OBJECT_PARAMETRIC_ERROR 100208
#define GLU_OBJECT_PATH_LENGTH 100209
#define GLU_PATH_LENGTH 100215
#define GLU_PARAMETRIC_ERROR 100216
#define GLU_DOMAIN_DISTANCE 100217
#define GLU_OUTLINE_POLYGON 100240
#define GLU_OUTLINE_PATCH 100241

/* Their trimming curves */
#define GLU_MAP1_TRIM_2 100210
#define GLU_MAP1_TRIM_3 100211

/* Their callbacks */
#define GLU_NURBS_ERROR 100103
#define GLU_NURBS_BEGIN 100164
#define GLU_NURBS_VERTEX 100165
#define GLU_NURBS_NORMAL 100166
#define GLU_NURBS_COLOR 100167
#define GLU_NURBS_TEXTURE_COORD 100168
#define GLU_NURBS_END 100169
#define GLU_NURBS_BEGIN_DATA 100170
#define GLU_NURBS_VERTEX_DATA 100171
#define GLU_NURBS_NORMAL_DATA 100172
#define GLU_NURBS_COLOR_DATA 100173
#define GLU_NURBS_TEXTURE_COORD_DATA 100174
#define GLU_NURBS_END_DATA 100175

/* Their errors, which gluErrorString describes */
#define GLU_NURBS_ERROR1 100251
#define GLU_NURBS_ERROR2 100252
#define GLU_NURBS_ERROR3 100253
#define GLU_NURBS_ERROR4 100254
#define GLU_NURBS_ERROR5 100255
#define GLU_NURBS_ERROR6 100256
#define GLU_NURBS_ERROR7 100257
#define GLU_NURBS_ERROR8 100258
#define GLU_NURBS_ERROR9 100259
#define GLU_NURBS_ERROR10 100260
#define GLU_NURBS_ERROR11 100261
#define GLU_NURBS_ERROR12 100262
#define GLU_NURBS_ERROR13 100263
#define GLU_NURBS_ERROR14 100264
#define GLU_NURBS_ERROR15 100265
#define GLU_NURBS_ERROR16 100266
#define GLU_NURBS_ERROR17 100267
#define GLU_NURBS_ERROR18 100268
#define GLU_NURBS_ERROR19 100269
#define GLU_NURBS_ERROR20 100270
#define GLU_NURBS_ERROR21 100271
#define GLU_NURBS_ERROR22 100272
#define GLU_NURBS_ERROR23 100273
#define GLU_NURBS_ERROR24 100274
#define GLU_NURBS_ERROR25 100275
#define GLU_NURBS_ERROR26 100276
#define GLU_NURBS_ERROR27 100277
#define GLU_NURBS_ERROR28 100278
#define GLU_NURBS_ERROR29 100279
#define GLU_NURBS_ERROR30 100280
#define GLU_NURBS_ERROR31 100281
#define GLU_NURBS_ERROR32 100282
#define GLU_NURBS_ERROR33 100283
#define GLU_NURBS_ERROR34 100284
#define GLU_NURBS_ERROR35 100285
#define GLU_NURBS_ERROR36 100286
#define GLU_NURBS_ERROR37 100287

/* The names from before version 1.3 */
#define GLU_NURBS_MODE_EXT 100160
#define GLU_NURBS_TESSELLATOR_EXT 100161
#define GLU_NURBS_RENDERER_EXT 100162
#define GLU_NURBS_BEGIN_EXT 100164
#define GLU_NURBS_VERTEX_EXT 100165
#define GLU_NURBS_NORMAL_EXT 100166
#define GLU_NURBS_COLOR_EXT 100167
#define GLU_NURBS_TEX_COORD_EXT 100168
#define GLU_NURBS_END_EXT 100169
#define GLU_NURBS_BEGIN_DATA_EXT 100170
#define GLU_NURBS_VERTEX_DATA_EXT 100171
#define GLU_NURBS_NORMAL_DATA_EXT 100172
#define GLU_NURBS_COLOR_DATA_EXT 100173
#define GLU_NURBS_TEX_COORD_DATA_EXT 100174
#define GLU_NURBS_END_DATA_EXT 100175
#define GLU_OBJECT_PARAMETRIC_ERROR_EXT 100208
#define GLU_OBJECT_PATH_LENGTH_EXT 100209

/* C++ programs have these names in the symbols of their own functions. */
#ifdef __cplusplus
class GLUnurbs;
class GLUquadric;
class GLUtesselator;
#else
typedef struct GLUnurbs GLUnurbs;
typedef struct GLUquadric GLUquadric;
typedef struct GLUtesselator GLUtesselator;
#endif
typedef GLUnurbs GLUnurbsObj;
typedef GLUquadric GLUquadricObj;
typedef GLUtesselator GLUtesselatorObj;
typedef GLUtesselator GLUtriangulatorObj;

/* A callback of any signature is cast to this. */
typedef void(WAVELIST_GLU_CALL *_GLUfuncptr)(void);

/* Strings */
const GLubyte *WAVELIST_GLU_CALL gluErrorString(GLenum code);
const GLubyte *WAVELIST_GLU_CALL gluGetString(GLenum name);
GLboolean WAVELIST_GLU_CALL gluCheckExtension(const GLubyte *name, const GLubyte *names);

/* Matrices */
void WAVELIST_GLU_CALL gluOrtho2D(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top);
void WAVELIST_GLU_CALL gluPerspective(GLdouble degrees, GLdouble aspect, GLdouble z_near, GLdouble z_far);
void WAVELIST_GLU_CALL gluLookAt(GLdouble eye_x, GLdouble eye_y, GLdouble eye_z, GLdouble center_x, GLdouble center_y,
    GLdouble center_z, GLdouble up_x, GLdouble up_y, GLdouble up_z);
void WAVELIST_GLU_CALL gluPickMatrix(GLdouble x, GLdouble y, GLdouble width, GLdouble height, GLint *viewport);
GLint WAVELIST_GLU_CALL gluProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *window_x, GLdouble *window_y, GLdouble *window_z);
GLint WAVELIST_GLU_CALL gluUnProject(GLdouble window_x, GLdouble window_y, GLdouble window_z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *x, GLdouble *y, GLdouble *z);
GLint WAVELIST_GLU_CALL gluUnProject4(GLdouble window_x, GLdouble window_y, GLdouble window_z, GLdouble clip_w,
    const GLdouble *modelview, const GLdouble *projection, const GLint *viewport, GLdouble z_near, GLdouble z_far,
    GLdouble *x, GLdouble *y, GLdouble *z, GLdouble *w);

/* Images. Each call gives 0 or an error. OpenGL 1.1 has no textures of three dimensions, so those two calls fail. */
GLint WAVELIST_GLU_CALL gluScaleImage(GLenum format, GLsizei width, GLsizei height, GLenum type, const void *pixels,
    GLsizei new_width, GLsizei new_height, GLenum new_type, void *scaled);
GLint WAVELIST_GLU_CALL gluBuild1DMipmaps(GLenum target, GLint internal_format, GLsizei width, GLenum format,
    GLenum type, const void *pixels);
GLint WAVELIST_GLU_CALL gluBuild2DMipmaps(GLenum target, GLint internal_format, GLsizei width, GLsizei height,
    GLenum format, GLenum type, const void *pixels);
GLint WAVELIST_GLU_CALL gluBuild3DMipmaps(GLenum target, GLint internal_format, GLsizei width, GLsizei height,
    GLsizei depth, GLenum format, GLenum type, const void *pixels);
GLint WAVELIST_GLU_CALL gluBuild1DMipmapLevels(GLenum target, GLint internal_format, GLsizei width, GLenum format,
    GLenum type, GLint level, GLint first, GLint last, const void *pixels);
GLint WAVELIST_GLU_CALL gluBuild2DMipmapLevels(GLenum target, GLint internal_format, GLsizei width, GLsizei height,
    GLenum format, GLenum type, GLint level, GLint first, GLint last, const void *pixels);
GLint WAVELIST_GLU_CALL gluBuild3DMipmapLevels(GLenum target, GLint internal_format, GLsizei width, GLsizei height,
    GLsizei depth, GLenum format, GLenum type, GLint level, GLint first, GLint last, const void *pixels);

/* Quadrics */
GLUquadric *WAVELIST_GLU_CALL gluNewQuadric(void);
void WAVELIST_GLU_CALL gluDeleteQuadric(GLUquadric *quadric);
void WAVELIST_GLU_CALL gluQuadricCallback(GLUquadric *quadric, GLenum which, _GLUfuncptr callback);
void WAVELIST_GLU_CALL gluQuadricDrawStyle(GLUquadric *quadric, GLenum style);
void WAVELIST_GLU_CALL gluQuadricNormals(GLUquadric *quadric, GLenum normals);
void WAVELIST_GLU_CALL gluQuadricOrientation(GLUquadric *quadric, GLenum orientation);
void WAVELIST_GLU_CALL gluQuadricTexture(GLUquadric *quadric, GLboolean has_texture);
void WAVELIST_GLU_CALL gluSphere(GLUquadric *quadric, GLdouble radius, GLint slices, GLint stacks);
void WAVELIST_GLU_CALL gluCylinder(GLUquadric *quadric, GLdouble base, GLdouble top, GLdouble height, GLint slices,
    GLint stacks);
void WAVELIST_GLU_CALL gluDisk(GLUquadric *quadric, GLdouble inner, GLdouble outer, GLint slices, GLint loops);
void WAVELIST_GLU_CALL gluPartialDisk(GLUquadric *quadric, GLdouble inner, GLdouble outer, GLint slices, GLint loops,
    GLdouble start, GLdouble sweep);

/* The tessellator */
GLUtesselator *WAVELIST_GLU_CALL gluNewTess(void);
void WAVELIST_GLU_CALL gluDeleteTess(GLUtesselator *tessellator);
void WAVELIST_GLU_CALL gluTessCallback(GLUtesselator *tessellator, GLenum which, _GLUfuncptr callback);
void WAVELIST_GLU_CALL gluTessProperty(GLUtesselator *tessellator, GLenum which, GLdouble value);
void WAVELIST_GLU_CALL gluGetTessProperty(GLUtesselator *tessellator, GLenum which, GLdouble *value);
void WAVELIST_GLU_CALL gluTessNormal(GLUtesselator *tessellator, GLdouble x, GLdouble y, GLdouble z);
void WAVELIST_GLU_CALL gluTessBeginPolygon(GLUtesselator *tessellator, void *data);
void WAVELIST_GLU_CALL gluTessBeginContour(GLUtesselator *tessellator);
void WAVELIST_GLU_CALL gluTessVertex(GLUtesselator *tessellator, GLdouble *position, void *data);
void WAVELIST_GLU_CALL gluTessEndContour(GLUtesselator *tessellator);
void WAVELIST_GLU_CALL gluTessEndPolygon(GLUtesselator *tessellator);

/* Its calls from before version 1.2 */
void WAVELIST_GLU_CALL gluBeginPolygon(GLUtesselator *tessellator);
void WAVELIST_GLU_CALL gluNextContour(GLUtesselator *tessellator, GLenum kind);
void WAVELIST_GLU_CALL gluEndPolygon(GLUtesselator *tessellator);

/* NURBS */
GLUnurbs *WAVELIST_GLU_CALL gluNewNurbsRenderer(void);
void WAVELIST_GLU_CALL gluDeleteNurbsRenderer(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluNurbsCallback(GLUnurbs *nurbs, GLenum which, _GLUfuncptr callback);
void WAVELIST_GLU_CALL gluNurbsCallbackData(GLUnurbs *nurbs, void *data);
void WAVELIST_GLU_CALL gluNurbsCallbackDataEXT(GLUnurbs *nurbs, void *data);
void WAVELIST_GLU_CALL gluNurbsProperty(GLUnurbs *nurbs, GLenum which, GLfloat value);
void WAVELIST_GLU_CALL gluGetNurbsProperty(GLUnurbs *nurbs, GLenum which, GLfloat *value);
void WAVELIST_GLU_CALL gluLoadSamplingMatrices(GLUnurbs *nurbs, const GLfloat *modelview, const GLfloat *projection,
    const GLint *viewport);
void WAVELIST_GLU_CALL gluBeginCurve(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluNurbsCurve(GLUnurbs *nurbs, GLint knot_count, GLfloat *knots, GLint stride, GLfloat *points,
    GLint order, GLenum type);
void WAVELIST_GLU_CALL gluEndCurve(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluBeginSurface(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluNurbsSurface(GLUnurbs *nurbs, GLint u_knot_count, GLfloat *u_knots, GLint v_knot_count,
    GLfloat *v_knots, GLint u_stride, GLint v_stride, GLfloat *points, GLint u_order, GLint v_order, GLenum type);
void WAVELIST_GLU_CALL gluEndSurface(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluBeginTrim(GLUnurbs *nurbs);
void WAVELIST_GLU_CALL gluPwlCurve(GLUnurbs *nurbs, GLint count, GLfloat *points, GLint stride, GLenum type);
void WAVELIST_GLU_CALL gluEndTrim(GLUnurbs *nurbs);

#ifdef __cplusplus
}
#endif

#endif
