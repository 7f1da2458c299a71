/* The constants, sizes and offsets of the original headers, on LP64. */
#include <stddef.h>

#include "check.h"

#define AT(type, field, offset) CHECK(offsetof(type, field) == (offset))

int main(void) {
    const GLuint modes[] = {GLM_NONE, GLM_FLAT, GLM_SMOOTH, GLM_TEXTURE, GLM_COLOR, GLM_MATERIAL};
    CHECK_INDICES(modes, 0, 1, 2, 4, 8, 16);

    CHECK(sizeof(GLMmaterial) == BY_DIALECT(80, 80, 64, 80));
    AT(GLMmaterial, name, 0);
    AT(GLMmaterial, diffuse, 8);
    AT(GLMmaterial, ambient, 24);
    AT(GLMmaterial, specular, 40);
    AT(GLMmaterial, shininess, IS_DEVERNAY ? 56 : 72);

    CHECK(sizeof(GLMtriangle) == BY_DIALECT(40, 40, 44, 56));
    AT(GLMtriangle, vindices, 0);
    AT(GLMtriangle, nindices, 12);
    AT(GLMtriangle, tindices, 24);
    AT(GLMtriangle, findex, 36);

    CHECK(sizeof(GLMgroup) == 40);
    AT(GLMgroup, name, 0);
    AT(GLMgroup, numtriangles, 8);
    AT(GLMgroup, triangles, 16);
    AT(GLMgroup, material, 24);
    AT(GLMgroup, next, 32);

    CHECK(sizeof(GLMmodel) == BY_DIALECT(144, 144, 160, 160));
    AT(GLMmodel, pathname, 0);
    AT(GLMmodel, mtllibname, 8);
#define ARRAY_AT(field, offset) AT(GLMmodel, num##field, offset); AT(GLMmodel, field, offset + 8)
    ARRAY_AT(vertices, 16);
    ARRAY_AT(normals, 32);
    ARRAY_AT(texcoords, 48);
    ARRAY_AT(facetnorms, 64);
    ARRAY_AT(triangles, 80);
    ARRAY_AT(materials, 96);
    ARRAY_AT(groups, 112);
    AT(GLMmodel, position, BY_DIALECT(128, 128, 144, 144));

#ifdef TEXTURE_INDEX
    ARRAY_AT(textures, 128);
    AT(GLMmaterial, TEXTURE_INDEX, IS_DEVERNAY ? 60 : 76);
    CHECK(sizeof(GLMtexture) == 24);
    AT(GLMtexture, id, 8);
    AT(GLMtexture, width, 12);
    AT(GLMtexture, height, 16);
#endif
#ifdef WAVELIST_GLM_DEVERNAY
    CHECK(GLM_2_SIDED == 32 && GLM_MAX_SHININESS == 100.0 && GLM_MAX_TEXTURE_SIZE == 0);
    AT(GLMtriangle, material, 40);
#else
    AT(GLMmaterial, emmissive, 56);
#endif
#ifdef WAVELIST_GLM_CAREAN
    AT(GLMtriangle, vecini, 40);
    AT(GLMtriangle, visible, 52);
    CHECK(sizeof(struct mycallback) == 24);
    AT(struct mycallback, start, 8);
    AT(struct mycallback, end, 12);
    AT(struct mycallback, text, 16);
#endif
    return 0;
}
