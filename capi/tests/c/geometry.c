/* The operations on a model, against numbers that the originals gave. */
#include "check.h"

#define X 1, 0, 0
#define Y 0, 1, 0
#define Z 0, 0, 1

static void normals_and_texture_coordinates(void) {
    GLMmodel *model = read_example();
    glmFacetNormals(model);
    CHECK(model->numfacetnorms == 4 && model->triangles[3].findex == 4);
    CHECK_FLOATS(model->facetnorms + 3, Z, Z, Y, X);

    vertex_normals(model, 90);
    CHECK(model->numnormals == 11);
    CHECK_FLOATS(model->normals + 3, X, Y, Z, Z, Y, Z, Z, X, Z, X, Y);
    CHECK_INDICES(model->triangles[0].nindices, 4, 6, 7);
    CHECK_INDICES(model->triangles[1].nindices, 3, 7, 9);
    CHECK_INDICES(model->triangles[2].nindices, 2, 11, 5);
    CHECK_INDICES(model->triangles[3].nindices, 1, 8, 10);

    vertex_normals(model, 91);
    CHECK(model->numnormals == 5);
    CHECK_FLOATS(model->normals + 3, .4082483, .4082483, .8164966, 0, .7071068, .7071068, Z, .7071068, 0, .7071068,
                 .7071068, .7071068, 0);

    glmSpheremapTexture(model);
    CHECK(model->numtexcoords == 5 && (model->texcoords[6] == .5) == IS_GLUT37);
    CHECK_FLOATS(model->texcoords + 2, .6475836, .3661398, .75, .5, .4999999, .5, .4999999, .25, 1, .25);
    CHECK_INDICES(model->triangles[2].tindices, 1, 5, 2);

    glmLinearTexture(model);
    CHECK_FLOATS(model->texcoords + 2, .5, .5, 1.5, .5, 1.5, .5, .5, .5, .5, 1);

    glmReverseWinding(model);
    CHECK_INDICES(model->triangles[2].vindices, 2, 5, 1);
    CHECK_INDICES(model->triangles[2].nindices, 2, 5, 1);
    CHECK_INDICES(model->triangles[2].tindices, 2, 5, 1);
    CHECK(model->facetnorms[5] == -1 && model->normals[11] == -1);
    glmDelete(model);
}

static void existing_normals(void) {
#ifdef WAVELIST_GLM_DEVERNAY
    GLMmodel *model = read_text(TRIANGLE "v 1 1 0\nvn 1 0 0\nf 1//1 2//1 3//1\nf 2 4 3\n");
    glmVertexNormals(model, 90, GL_TRUE);
    CHECK(model->numnormals == 4);
    CHECK_FLOATS(model->normals + 3, X, Z, Z, Z);
    CHECK_INDICES(model->triangles[0].nindices, 1, 1, 1);
    CHECK_INDICES(model->triangles[1].nindices, 2, 4, 3);
    glmDelete(model);
#endif
}

static void sizes(void) {
    GLfloat size[3];
    GLMmodel *model = read_example();
    glmDimensions(model, size);
    CHECK_FLOATS(size, 2, 1, 1);
    CHECK(glmUnitize(model) == 1);
    CHECK_FLOATS(model->vertices + 3, -1, -.5, -.5);
    glmScale(model, 4);
    CHECK_FLOATS(model->vertices + 3, -4, -2, -2);
    glmDelete(model);

    model = read_text("v 10 0 0\nv 12 0 0\nv 10 1 1\nf 1 2 3\n");
    glmDimensions(model, size);
    CHECK_FLOATS(size, 22, 1, 1);
    CHECK(fabs(glmUnitize(model) - .09090909) < 1e-7);
    CHECK_FLOATS(model->vertices + 3, -.09090909, -.04545455, -.04545455);
    glmDelete(model);
}

static void welding(void) {
    GLMmodel *model = read_text(TRIANGLE "v 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 4 5 6\n");
    glmWeld(model, .001f);
    CHECK(model->numvertices == 4);
    CHECK_FLOATS(model->vertices + 3, 0, 0, 0, X, Y, 1, 1, 0);
    CHECK_INDICES(model->triangles[0].vindices, 1, 2, 3);
    CHECK_INDICES(model->triangles[1].vindices, 2, 4, 3);
    glmWeld(model, 1);
    CHECK(model->numvertices == 4);
    glmWeld(model, 1.5);
    CHECK(model->numvertices == 1 && model->numtriangles == 2);
    glmDelete(model);

    GLfloat vectors[] = {0, 0, 0, X, Y, X};
    GLuint count = 3;
    GLfloat *kept = glmWeldVectors(vectors, &count, .001f);
    CHECK(count == 2 && vectors[3] == 1 && vectors[6] == 2 && vectors[9] == 1);
    CHECK_FLOATS(kept + 3, X, Y);
    free(kept);
}

static void degenerate_models(void) {
    GLMmodel *model = read_text(TRIANGLE "v 2 0 0\nf 1 2 3\nf 1 2 4\n");
    glmFacetNormals(model);
    vertex_normals(model, 90);
    CHECK_FLOATS(model->facetnorms + 6, 0, 0, 0);
    CHECK_FLOATS(model->normals + 3 * model->triangles[1].nindices[0], Z);
    glmDelete(model);

    model = read_text("");
    CHECK(model->vertices && model->triangles && model->numgroups == 1 && glmUnitize(model) == 1);
    glmFacetNormals(model);
    vertex_normals(model, 90);
    glmLinearTexture(model);
    glmSpheremapTexture(model);
    glmWeld(model, 1);
    CHECK(model->vertices && model->numvertices == 0 && !model->normals && !model->texcoords);
    glmDelete(model);
}

int main(void) {
    normals_and_texture_coordinates();
    existing_normals();
    sizes();
    welding();
    degenerate_models();
    return 0;
}
