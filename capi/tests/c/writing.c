/* The text that glmWriteOBJ makes. */
#include "check.h"

static int has(const char *path, const char *expected) {
    char text[4096] = "";
    FILE *file = fopen(path, "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    return strstr(text, expected) != NULL;
}

int main(void) {
    GLMmodel *model = read_example();
    glmFacetNormals(model);
    vertex_normals(model, 90);
    glmLinearTexture(model);

    glmWriteOBJ(model, "out.obj", GLM_NONE);
    CHECK(has("out.obj", "\nv 2.000000 1.000000 0.000000\n") && has("out.obj", "\ng side\nf 1 4 5\n"));
    CHECK(!has("out.obj", "mtl") && !has("out.obj", "\nvn ") && !has("out.obj", "\nvt "));
    glmWriteOBJ(model, "out.obj", GLM_SMOOTH);
    CHECK(has("out.obj", "\nf 1//1 4//8 5//10\n"));
    glmWriteOBJ(model, "out.obj", GLM_TEXTURE);
    CHECK(has("out.obj", "\nf 1/1 4/4 5/5\n"));
    glmWriteOBJ(model, "out.obj", GLM_FLAT | GLM_TEXTURE);
    CHECK(has("out.obj", "# 4 normals") && has("out.obj", "\nf 1/1/4 4/4/4 5/5/4\n"));

    glmWriteOBJ(model, "out.obj", GLM_SMOOTH | GLM_TEXTURE | GLM_MATERIAL);
    CHECK(has("out.obj", "\nmtllib a.mtl\n") && has("out.obj", "\ng side\nusemtl blue\nf 1/1/1 4/4/8 5/5/10\n"));
    CHECK(has("out.obj", "\nusemtl red\n") == IS_DEVERNAY);
    CHECK(has("a.mtl", "\nnewmtl default\n") && has("a.mtl", "\nNs 250.000000\n"));

    GLMmodel *again = glmReadOBJ("out.obj");
    CHECK(again->numvertices == 5 && again->numnormals == 11 && again->numtexcoords == 5 && again->numtriangles == 4);
    CHECK_TEXT(glmFindGroup(again, "top")->name, GROUP("top"));
    CHECK(again->materials[glmFindMaterial(again, "red")].shininess == model->materials[1].shininess);
    glmDelete(again);
    glmDelete(model);
    return 0;
}
