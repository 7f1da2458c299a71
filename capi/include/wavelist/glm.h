/* glm.h: the interface of Nate Robins' GLM, a Wavefront OBJ library, and of its descendants, served by wavelist.
 *
 *     cc app.c $(pkg-config --cflags --libs wavelist-glm) -lglut
 *
 * The default dialect is Robins' of 2000, which also serves the 1997 tutors. For another, define one of these for
 * every file of the program:
 *
 *     WAVELIST_GLM_GLUT37      the copy in GLUT 3.7's "smooth"
 *     WAVELIST_GLM_DEVERNAY    Devernay's libglm
 *     WAVELIST_GLM_CAREAN      Carean's, with TGA textures and a progress callback
 *
 * WAVELIST_GLM_NO_GLUT includes only gl.h and glu.h, as Devernay's dialect always does.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef WAVELIST_GLM_H
#define WAVELIST_GLM_H

#if defined(WAVELIST_GLM_GLUT37) + defined(WAVELIST_GLM_DEVERNAY) + defined(WAVELIST_GLM_CAREAN) > 1
#error "Define only one of WAVELIST_GLM_GLUT37, WAVELIST_GLM_DEVERNAY and WAVELIST_GLM_CAREAN"
#endif

/* Each dialect has its own symbols, so a struct never reaches code that expects another layout. */
#if defined(WAVELIST_GLM_GLUT37)
#define WAVELIST_GLM_SYMBOL(name) wavelist_glm_glut37##name
#elif defined(WAVELIST_GLM_DEVERNAY)
#define WAVELIST_GLM_SYMBOL(name) wavelist_glm_devernay##name
#define WAVELIST_GLM_HAS_TEXTURES
#elif defined(WAVELIST_GLM_CAREAN)
#define WAVELIST_GLM_SYMBOL(name) wavelist_glm_carean##name
#define WAVELIST_GLM_HAS_TEXTURES
#define WAVELIST_GLM_HAS_PPM
#else
#define WAVELIST_GLM_SYMBOL(name) wavelist_glm_robins##name
#define WAVELIST_GLM_HAS_PPM
#endif

#if defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L)
#define WAVELIST_GLM_INLINE static inline
#elif defined(__GNUC__) || defined(_MSC_VER)
#define WAVELIST_GLM_INLINE static __inline
#else
#define WAVELIST_GLM_INLINE static
#endif

/* Programs often include this file inside their own extern "C". */
#ifdef __cplusplus
extern "C++" {
#endif
#if defined(__APPLE__) && !defined(GL_SILENCE_DEPRECATION)
#define GL_SILENCE_DEPRECATION
#endif
#if !defined(WAVELIST_GLM_DEVERNAY) && !defined(WAVELIST_GLM_NO_GLUT)
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#ifdef _MSC_VER
#include <stdlib.h> /* GLUT 3.7 declares exit in a way that conflicts if it comes first */
#endif
#include <GL/glut.h>
#endif
#elif defined(__APPLE__)
#include <OpenGL/gl.h>
#include <OpenGL/glu.h>
#else
#ifdef _WIN32
#include <windows.h>
#endif
#include <GL/gl.h>
#include <GL/glu.h>
#endif
#ifdef __cplusplus
}
#endif

/* math.h stays out: it would claim names such as y1 that programs use for themselves. */
#ifndef M_PI
#define M_PI 3.14159265f
#endif

/* Modes of glmDraw, glmList and glmWriteOBJ. */
#define GLM_NONE (0)          /* positions only */
#define GLM_FLAT (1 << 0)     /* facet normals */
#define GLM_SMOOTH (1 << 1)   /* vertex normals; wins over GLM_FLAT */
#define GLM_TEXTURE (1 << 2)  /* texture coordinates */
#define GLM_COLOR (1 << 3)    /* diffuse colours, through glColor */
#define GLM_MATERIAL (1 << 4) /* materials; wins over GLM_COLOR */
#ifdef WAVELIST_GLM_DEVERNAY
#define GLM_2_SIDED (1 << 5) /* light both sides */
#define GLM_MAX_SHININESS 100.0
#define GLM_MAX_TEXTURE_SIZE 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The structs are the only state. Each struct, array and string is its own block from malloc. */

typedef struct _GLMmaterial {
    char *name;
    GLfloat diffuse[4];
    GLfloat ambient[4];
    GLfloat specular[4];
#ifndef WAVELIST_GLM_DEVERNAY
    GLfloat emmissive[4]; /* GLM's spelling; never read or drawn */
#endif
    GLfloat shininess;
#if defined(WAVELIST_GLM_DEVERNAY)
    GLuint map_diffuse; /* an index into the model's textures, or 0xFFFFFFFF */
#elif defined(WAVELIST_GLM_CAREAN)
    GLuint IDTextura; /* an index into the model's textures, or 0xFFFFFFFF */
#endif
} GLMmaterial;

/* An index that the file does not give is 0, or in Devernay's dialect 0xFFFFFFFF. */
typedef struct _GLMtriangle {
    GLuint vindices[3];
    GLuint nindices[3];
    GLuint tindices[3];
    GLuint findex; /* into facetnorms */
#if defined(WAVELIST_GLM_DEVERNAY)
    GLuint material; /* 0 keeps the material of the triangle before */
#elif defined(WAVELIST_GLM_CAREAN)
    GLuint vecini[3]; /* see glmNeighbors */
#ifdef __cplusplus
    bool visible; /* for the program's own use */
#else
    GLboolean visible;
#endif
#endif
} GLMtriangle;

typedef struct _GLMgroup {
    char *name; /* keeps the blank after "g", except in GLUT 3.7's dialect */
    GLuint numtriangles;
    GLuint *triangles;
    GLuint material;
    struct _GLMgroup *next; /* from the newest group to "default" */
} GLMgroup;

#ifdef WAVELIST_GLM_HAS_TEXTURES
typedef struct _GLMtexture {
    char *name;
    GLuint id;     /* OpenGL's name for it; 0 if it could not be loaded */
    GLfloat width; /* in pixels for Carean; 1 for Devernay, who multiplies texture coordinates by it */
    GLfloat height;
} GLMtexture;
#endif

/* vertices, normals, texcoords and facetnorms count from 1; the other arrays count from 0. */
typedef struct _GLMmodel {
    char *pathname;
    char *mtllibname;
    GLuint numvertices;
    GLfloat *vertices; /* 3 floats each */
    GLuint numnormals;
    GLfloat *normals; /* 3 floats each */
    GLuint numtexcoords;
    GLfloat *texcoords; /* 2 floats each */
    GLuint numfacetnorms;
    GLfloat *facetnorms; /* 3 floats each */
    GLuint numtriangles;
    GLMtriangle *triangles;
    GLuint nummaterials;
    GLMmaterial *materials;
    GLuint numgroups;
    GLMgroup *groups;
#ifdef WAVELIST_GLM_HAS_TEXTURES
    GLuint numtextures;
    GLMtexture *textures;
#endif
    GLfloat position[3]; /* only GLUT 3.7's dialect draws the model there */
} GLMmodel;

#ifdef WAVELIST_GLM_CAREAN
/* While a model loads, loadcallback gets numbers that go from start towards end, and a line of text. */
struct mycallback {
    void (*loadcallback)(int, char *);
    int start;
    int end;
    char *text;
};
#endif

/* What the library exports. Programs call the classic names below. */
typedef void (*wavelist_glm_function)(void);
GLMmodel *WAVELIST_GLM_SYMBOL(_read_obj)(const char *, const void *);
GLMmodel *WAVELIST_GLM_SYMBOL(_read_obj_with)(const char *, const void *, const wavelist_glm_function *);
void WAVELIST_GLM_SYMBOL(_write_obj)(GLMmodel *, const char *, GLuint);
void WAVELIST_GLM_SYMBOL(_delete)(GLMmodel *);
GLfloat WAVELIST_GLM_SYMBOL(_unitize)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_dimensions)(GLMmodel *, GLfloat *);
void WAVELIST_GLM_SYMBOL(_scale)(GLMmodel *, GLfloat);
void WAVELIST_GLM_SYMBOL(_reverse_winding)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_facet_normals)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_vertex_normals)(GLMmodel *, GLfloat, GLboolean);
void WAVELIST_GLM_SYMBOL(_linear_texture)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_spheremap_texture)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_weld)(GLMmodel *, GLfloat);
void WAVELIST_GLM_SYMBOL(_neighbors)(GLMmodel *);
void WAVELIST_GLM_SYMBOL(_draw)(GLMmodel *, GLuint, const char *);
GLuint WAVELIST_GLM_SYMBOL(_list)(GLMmodel *, GLuint);
GLubyte *WAVELIST_GLM_SYMBOL(_read_ppm)(const char *, int *, int *);
GLuint WAVELIST_GLM_SYMBOL(_load_texture)(const char *, GLboolean, GLboolean, GLboolean, GLboolean, GLfloat *,
                                          GLfloat *);
GLuint WAVELIST_GLM_SYMBOL(_load_texture_with)(const char *, GLboolean, GLboolean, GLboolean, GLboolean, GLfloat *,
                                               GLfloat *, const wavelist_glm_function *);
GLMgroup *WAVELIST_GLM_SYMBOL(_find_group)(GLMmodel *, const char *);
GLMgroup *WAVELIST_GLM_SYMBOL(_add_group)(GLMmodel *, const char *);
GLuint WAVELIST_GLM_SYMBOL(_find_material)(GLMmodel *, const char *);
GLfloat *WAVELIST_GLM_SYMBOL(_weld_vectors)(GLfloat *, GLuint *, GLfloat);

#if defined(__cplusplus) && __cplusplus >= 201103L
#define WAVELIST_GLM_NULL nullptr
#else
#define WAVELIST_GLM_NULL 0
#endif

/* glmLoadTexture(filename, alpha, repeat, filtering, mipmaps, &width, &height) makes a texture and leaves it bound. It
 * returns its name, or 0, and the sizes of a GLMtexture. A program may define its own, which glmReadOBJ then calls. */
#define WAVELIST_GLM_SETTINGS GLboolean, GLboolean, GLboolean, GLboolean, GLfloat *, GLfloat *
#if defined(WAVELIST_GLM_DEVERNAY)
GLuint glmLoadTexture(const char *, WAVELIST_GLM_SETTINGS);
#elif defined(WAVELIST_GLM_CAREAN) && !defined(__cplusplus)
#define glmLoadTexture glmLoadTextureCarean
#ifdef __GNUC__
/* A definition may take either. */
typedef union {
    const char *constant;
    char *variable;
} __attribute__((transparent_union)) wavelist_glm_name;
#else
typedef char *wavelist_glm_name;
#endif
GLuint glmLoadTexture(wavelist_glm_name, WAVELIST_GLM_SETTINGS);
#endif

#ifndef WAVELIST_GLM_HAS_TEXTURES
#define WAVELIST_GLM_READ WAVELIST_GLM_SYMBOL(_read_obj)
#else
#define WAVELIST_GLM_READ(filename, call) WAVELIST_GLM_SYMBOL(_read_obj_with)(filename, call, wavelist_glm_loaders())

/* Every symbol that a program's own may have, in C or C++. The library has a stand-in for each. */
#if defined(__GNUC__) && !defined(_MSC_VER)
#define WAVELIST_GLM_QUOTED(prefix) #prefix
#define WAVELIST_GLM_LABEL(prefix, symbol) __asm__(WAVELIST_GLM_QUOTED(prefix) symbol)
void wavelist_glm_in_c(void) WAVELIST_GLM_LABEL(__USER_LABEL_PREFIX__, "glmLoadTexture");
void wavelist_glm_renamed(void) WAVELIST_GLM_LABEL(__USER_LABEL_PREFIX__, "glmLoadTextureCarean");
void wavelist_glm_in_cpp(void) WAVELIST_GLM_LABEL(__USER_LABEL_PREFIX__, "_Z14glmLoadTexturePchhhhPfS0_");
void wavelist_glm_with_const(void) WAVELIST_GLM_LABEL(__USER_LABEL_PREFIX__, "_Z14glmLoadTexturePKchhhhPfS1_");
#undef WAVELIST_GLM_LABEL
#undef WAVELIST_GLM_QUOTED

WAVELIST_GLM_INLINE const wavelist_glm_function *wavelist_glm_loaders(void) {
    static const wavelist_glm_function all[] = {wavelist_glm_in_c, wavelist_glm_renamed, wavelist_glm_in_cpp,
                                                wavelist_glm_with_const, WAVELIST_GLM_NULL};
    return all;
}
#elif defined(__cplusplus) && defined(WAVELIST_GLM_CAREAN)
extern "C++" {
static inline const wavelist_glm_function *wavelist_glm_loaders() {
    GLuint glmLoadTexture(char *, WAVELIST_GLM_SETTINGS);
    GLuint glmLoadTexture(const char *, WAVELIST_GLM_SETTINGS);
    static const wavelist_glm_function all[] = {
        (wavelist_glm_function) static_cast<GLuint (*)(char *, WAVELIST_GLM_SETTINGS)>(glmLoadTexture),
        (wavelist_glm_function) static_cast<GLuint (*)(const char *, WAVELIST_GLM_SETTINGS)>(glmLoadTexture), 0};
    return all;
}
}
#else
WAVELIST_GLM_INLINE const wavelist_glm_function *wavelist_glm_loaders(void) {
    static const wavelist_glm_function all[] = {(wavelist_glm_function)glmLoadTexture, 0};
    return all;
}
#endif
#endif

/* Never returns NULL: a file that cannot be read ends the program. Textures need a current context. */
WAVELIST_GLM_INLINE GLMmodel *glmReadOBJ(const char *filename) {
    return WAVELIST_GLM_READ(filename, WAVELIST_GLM_NULL);
}

/* GLM_MATERIAL also overwrites the model's material library beside the output. A failure ends the program. */
WAVELIST_GLM_INLINE void glmWriteOBJ(GLMmodel *model, const char *filename, GLuint mode) {
    WAVELIST_GLM_SYMBOL(_write_obj)(model, filename, mode);
}

/* Frees the model, all that it points to, and its textures. */
WAVELIST_GLM_INLINE void glmDelete(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_delete)(model); }

/* Gives |max| + |min| on each of three axes, which is the true extent only where the model spans zero. */
WAVELIST_GLM_INLINE void glmDimensions(GLMmodel *model, GLfloat *dimensions) {
    WAVELIST_GLM_SYMBOL(_dimensions)(model, dimensions);
}

/* Centres the model and scales it by 2 over the largest of glmDimensions. Returns that factor. */
WAVELIST_GLM_INLINE GLfloat glmUnitize(GLMmodel *model) { return WAVELIST_GLM_SYMBOL(_unitize)(model); }

WAVELIST_GLM_INLINE void glmScale(GLMmodel *model, GLfloat scale) { WAVELIST_GLM_SYMBOL(_scale)(model, scale); }

/* Also negates the normals. */
WAVELIST_GLM_INLINE void glmReverseWinding(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_reverse_winding)(model); }

/* One unit normal for each counter-clockwise triangle; zero for one with no area. */
WAVELIST_GLM_INLINE void glmFacetNormals(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_facet_normals)(model); }

/* Averages facet normals that are less than `angle` degrees apart. */
#ifdef WAVELIST_GLM_DEVERNAY
WAVELIST_GLM_INLINE void glmVertexNormals(GLMmodel *model, GLfloat angle, GLboolean keep_existing) {
    WAVELIST_GLM_SYMBOL(_vertex_normals)(model, angle, keep_existing);
}
#else
WAVELIST_GLM_INLINE void glmVertexNormals(GLMmodel *model, GLfloat angle) {
    WAVELIST_GLM_SYMBOL(_vertex_normals)(model, angle, GL_FALSE);
}
#endif

/* Texture coordinates from each vertex's x and z. */
WAVELIST_GLM_INLINE void glmLinearTexture(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_linear_texture)(model); }

/* Texture coordinates from the vertex normals, which must exist. */
WAVELIST_GLM_INLINE void glmSpheremapTexture(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_spheremap_texture)(model); }

/* Merges vertices that are closer than epsilon on every axis. */
WAVELIST_GLM_INLINE void glmWeld(GLMmodel *model, GLfloat epsilon) { WAVELIST_GLM_SYMBOL(_weld)(model, epsilon); }

/* Draws the model as it is now. The last material or colour stays current. */
WAVELIST_GLM_INLINE void glmDraw(GLMmodel *model, GLuint mode) {
    WAVELIST_GLM_SYMBOL(_draw)(model, mode, WAVELIST_GLM_NULL);
}

/* Compiles glmDraw into a new display list, which the caller deletes. */
WAVELIST_GLM_INLINE GLuint glmList(GLMmodel *model, GLuint mode) { return WAVELIST_GLM_SYMBOL(_list)(model, mode); }

#ifdef WAVELIST_GLM_HAS_PPM
/* The RGB bytes of a P6 file, top row first, for the caller to free; NULL if it cannot be read. */
WAVELIST_GLM_INLINE GLubyte *glmReadPPM(const char *filename, int *width, int *height) {
    return WAVELIST_GLM_SYMBOL(_read_ppm)(filename, width, height);
}
#endif

#ifdef WAVELIST_GLM_CAREAN
/* Not in the original. Sets vecini[i] to the triangle across the edge from corner i to the next, or 0xFFFFFFFF. */
WAVELIST_GLM_INLINE void glmNeighbors(GLMmodel *model) { WAVELIST_GLM_SYMBOL(_neighbors)(model); }

WAVELIST_GLM_INLINE GLfloat glmDot(GLfloat *u, GLfloat *v) { return u[0] * v[0] + u[1] * v[1] + u[2] * v[2]; }
#endif

/* GLM exported the next four without declaring them. Their callers carry prototypes of their own, with which these
 * must agree, so the names are not const. */

/* The group with this name, or else one that differs only by blanks at its ends, or else NULL. */
WAVELIST_GLM_INLINE GLMgroup *glmFindGroup(GLMmodel *model, char *name) {
    return WAVELIST_GLM_SYMBOL(_find_group)(model, name);
}

/* The group with exactly this name, which is put first in the list, empty, if there is none. */
WAVELIST_GLM_INLINE GLMgroup *glmAddGroup(GLMmodel *model, char *name) {
    return WAVELIST_GLM_SYMBOL(_add_group)(model, name);
}

/* The index of the material with this name; 0, with a warning, if there is none. */
WAVELIST_GLM_INLINE GLuint glmFindMaterial(GLMmodel *model, char *name) {
    return WAVELIST_GLM_SYMBOL(_find_material)(model, name);
}

/* Returns the kept vectors in a new array and updates the count. Each input's x becomes its new index. */
WAVELIST_GLM_INLINE GLfloat *glmWeldVectors(GLfloat *vectors, GLuint *numvectors, GLfloat epsilon) {
    return WAVELIST_GLM_SYMBOL(_weld_vectors)(vectors, numvectors, epsilon);
}

#ifdef WAVELIST_GLM_GLUT37
#define _glmFindGroup glmFindGroup
#define _glmAddGroup glmAddGroup
#define _glmFindMaterial glmFindMaterial
#define _glmWeldVectors glmWeldVectors
#endif

#ifdef __cplusplus
}

/* Names are taken both ways: const for string literals, and not for a program's own prototypes and function pointers.
 * An argument that may be NULL is not, since the call would be ambiguous. */
extern "C++" {
static inline GLMmodel *glmReadOBJ(char *filename) { return glmReadOBJ(static_cast<const char *>(filename)); }

static inline void glmWriteOBJ(GLMmodel *model, char *filename, GLuint mode) {
    WAVELIST_GLM_SYMBOL(_write_obj)(model, filename, mode);
}

static inline GLMgroup *glmFindGroup(GLMmodel *model, const char *name) {
    return WAVELIST_GLM_SYMBOL(_find_group)(model, name);
}

static inline GLMgroup *glmAddGroup(GLMmodel *model, const char *name) {
    return WAVELIST_GLM_SYMBOL(_add_group)(model, name);
}

static inline GLuint glmFindMaterial(GLMmodel *model, const char *name) {
    return WAVELIST_GLM_SYMBOL(_find_material)(model, name);
}

#ifdef WAVELIST_GLM_HAS_PPM
static inline GLubyte *glmReadPPM(char *filename, int *width, int *height) {
    return WAVELIST_GLM_SYMBOL(_read_ppm)(filename, width, height);
}
#endif

#ifdef WAVELIST_GLM_CAREAN
/* A template, so that no declaration of the program's own conflicts with it. */
template <typename Char>
static inline GLuint glmLoadTexture(Char *filename, GLboolean alpha, GLboolean repeat, GLboolean filtering,
                                    GLboolean mipmaps, GLfloat *width, GLfloat *height) {
    return WAVELIST_GLM_SYMBOL(_load_texture_with)(filename, alpha, repeat, filtering, mipmaps, width, height,
                                                   wavelist_glm_loaders());
}

/* Reports its progress, unless call is NULL. */
static inline GLMmodel *glmReadOBJ(const char *filename, mycallback *call) {
    return WAVELIST_GLM_READ(filename, call);
}

static inline GLMmodel *glmReadOBJ(char *filename, mycallback *call) {
    return WAVELIST_GLM_READ(filename, call);
}

/* Draws the group that glmFindGroup finds, or all of them if drawonly is NULL. */
static inline void glmDraw(GLMmodel *model, GLuint mode, const char *drawonly) {
    WAVELIST_GLM_SYMBOL(_draw)(model, mode, drawonly);
}
#endif
}
#endif

#undef WAVELIST_GLM_HAS_PPM
#undef WAVELIST_GLM_HAS_TEXTURES
#undef WAVELIST_GLM_INLINE
#undef WAVELIST_GLM_NULL
#undef WAVELIST_GLM_READ
#undef WAVELIST_GLM_SETTINGS
#undef WAVELIST_GLM_SYMBOL

#endif
