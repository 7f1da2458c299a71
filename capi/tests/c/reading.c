/* What glmReadOBJ and glmReadPPM put in the fields. */
#include "check.h"

static void the_worked_example(void) {
    GLMmodel *model = read_example();
    CHECK_TEXT(model->pathname, "model.obj");
    CHECK_TEXT(model->mtllibname, "a.mtl");
    CHECK(model->numvertices == 5 && model->numtriangles == 4 && model->numgroups == 3 && model->nummaterials == 3);
    CHECK(!model->normals && !model->texcoords && !model->facetnorms == !IS_DEVERNAY);
    CHECK_FLOATS(model->vertices, 0, 0, 0, 0, 0, 0, 2, 0, 0);
    CHECK_FLOATS(model->position, 0, 0, 0);
    CHECK_INDICES(model->triangles[0].vindices, 1, 2, 3);
    CHECK_INDICES(model->triangles[1].vindices, 1, 3, 4);
    CHECK_INDICES(model->triangles[2].vindices, 1, 5, 2);
    CHECK_INDICES(model->triangles[3].vindices, 1, 4, 5);
    CHECK(model->triangles[3].nindices[0] == (IS_DEVERNAY ? NOTHING : 0));
    CHECK(model->triangles[3].tindices[2] == (IS_DEVERNAY ? NOTHING : 0));

    GLMgroup *side = model->groups, *top = side->next, *rest = top->next;
    CHECK_TEXT(side->name, GROUP("side"));
    CHECK(side->material == 2 && side->numtriangles == 1 && side->triangles[0] == 3);
    CHECK_TEXT(top->name, GROUP("top"));
    CHECK(top->material == (IS_DEVERNAY ? 1 : 2) && top->numtriangles == 3);
    CHECK_INDICES(top->triangles, 0, 1, 2);
    CHECK_TEXT(rest->name, "default");
    CHECK(rest->material == 0 && rest->numtriangles == 0 && rest->triangles && !rest->next);

    GLMmaterial *materials = model->materials;
    CHECK_TEXT(materials[0].name, "default");
    CHECK_FLOATS(materials[0].diffuse, .8, .8, .8, 1);
    CHECK_FLOATS(materials[1].diffuse, 1, 0, 0, 1);
    CHECK_FLOATS(materials[1].ambient, .2, .2, .2, 1);
    CHECK_FLOATS(materials[1].specular, 0, 0, 0, 1);
    CHECK(materials[0].shininess == (IS_GLUT37 ? 0 : 65) && materials[2].shininess == materials[0].shininess);
    CHECK(materials[1].shininess == (IS_DEVERNAY ? 320 : 32));
#ifdef TEXTURE_INDEX
    CHECK(materials[1].TEXTURE_INDEX == NOTHING && model->numtextures == 0 && !model->textures);
#endif
#ifdef WAVELIST_GLM_DEVERNAY
    for (GLuint i = 0; i < 4; i++) CHECK(model->triangles[i].material == 1 + i / 2);
#endif

    CHECK(glmFindGroup(model, " top") == top && glmFindGroup(model, "top") == top && !glmFindGroup(model, "to"));
    CHECK(glmFindMaterial(model, "blue") == 2 && glmFindMaterial(model, "green") == 0);
    CHECK(glmAddGroup(model, "default") == rest && model->numgroups == 3);
    GLMgroup *added = glmAddGroup(model, "new");
    CHECK(added == model->groups && added->next == side && added->numtriangles == 0 && model->numgroups == 4);
    glmDelete(model);
}

static void corners_of_every_form(void) {
    GLMmodel *model = read_text(TRIANGLE "v 1 1 0 9\nvp 1\nvt .25 .5 1\nvt 1 1\nvn 0 0 2\nvn 0 1 0\nl 1 2\n"
                                         "f 1/2 2/1 3/2\nf -3//-1 -2//-2 -1//-1\nf 1/1/2 2/2/1 4/1/1 3/2/2\n");
    CHECK(model->numtriangles == 4 && !model->materials && model->nummaterials == 0 && !model->mtllibname);
    CHECK_FLOATS(model->vertices + 12, 1, 1, 0);
    CHECK_FLOATS(model->texcoords + 2, .25, .5, 1, 1);
    CHECK_FLOATS(model->normals + 3, 0, 0, 2);
    CHECK_INDICES(model->triangles[0].tindices, 2, 1, 2);
    CHECK_INDICES(model->triangles[1].vindices, 2, 3, 4);
    CHECK_INDICES(model->triangles[1].nindices, 2, 1, 2);
    CHECK_INDICES(model->triangles[3].vindices, 1, 4, 3);
    CHECK_INDICES(model->triangles[3].tindices, 1, 1, 2);
    CHECK_INDICES(model->triangles[3].nindices, 2, 1, 2);
    glmDelete(model);
}

static void group_names(void) {
    GLMmodel *model = read_text(TRIANGLE "f 1 2 3\ng a b\r\nf 1 2 9\nf 1 2 3\ng\ng default\ng a b\nf 3 2 1\ng last");
    const char *whole[] = {" last", " default", "", " a b", "default"}, *first_words[] = {"last", "", "a", "default"};
    GLuint count = 0;
    CHECK(model->numgroups == (IS_GLUT37 ? 4 : 5));
    for (GLMgroup *group = model->groups; group; group = group->next) {
        CHECK_TEXT(group->name, (IS_GLUT37 ? first_words : whole)[count]);
        count++;
    }
    GLMgroup *early = glmFindGroup(model, "default"), *reopened = glmFindGroup(model, IS_GLUT37 ? "a" : " a b");
    CHECK(model->numtriangles == 3 && early->numtriangles == 1 && reopened->numtriangles == 2);
    CHECK_INDICES(reopened->triangles, 1, 2);
    glmDelete(model);
}

static void a_long_name(void) {
    char name[5001] = "", text[5100];
    memset(name, 'f', 5000);
    sprintf(text, TRIANGLE "g %s\nf 1 2 3\n", name);
    GLMmodel *model = read_text(text);
    CHECK(model->numtriangles == 1 && glmFindGroup(model, name) == model->groups);
    glmDelete(model);
}

static void the_materials_of_groups(void) {
    save("b.mtl", "newmtl dark red\nNs 500\nNi 125\nd .5\nnewmtl blue\n");
    GLMmodel *model = read_text("mtllib b.mtl\n" TRIANGLE "g plain\nf 1 2 3\ng late\nf 1 2 3\nusemtl dark red\n"
                                "g unknown\nusemtl green\nf 1 2 3\ng empty\nusemtl blue\ng plain\n");
    CHECK_TEXT(model->materials[1].name, "dark red");
    CHECK(model->materials[1].shininess == BY_DIALECT(16, 16, 640, 64));
    CHECK(model->materials[1].diffuse[3] == (IS_DEVERNAY ? .5 : 1));
    CHECK(glmFindGroup(model, "late")->material == 1 && glmFindGroup(model, "unknown")->material == 0);
    CHECK(glmFindGroup(model, "empty")->material == (IS_DEVERNAY ? 0 : 2));
    CHECK(glmFindGroup(model, "plain")->material == (IS_DEVERNAY ? 0 : 2));
    glmDelete(model);
}

static void a_missing_library_leaves_the_default(void) {
    GLMmodel *model = read_text("mtllib missing.mtl\n" TRIANGLE "usemtl red\nf 1 2 3\n");
    CHECK(model->nummaterials == 1 && model->groups->material == 0 && model->numtriangles == 1);
    glmDelete(model);
}

static void every_block_is_from_malloc(void) {
    GLMmodel *model = read_text(TRIANGLE "f 1 2 3\n");
    void *blocks[] = {model->pathname, model->vertices, model->facetnorms, model->triangles,
                      model->groups->name, model->groups->triangles, model->groups, model};
    for (size_t i = 0; i < COUNT(blocks); i++) free(blocks[i]);
}

static void pixmaps(void) {
#if !IS_DEVERNAY && !IS_GLUT37
    int width = -1, height = -1;
    save("text.ppm", "P3\n1 1\n255\n0 0 0\n");
    save("short.ppm", "P6\n2 1\n255\nabc");
    CHECK(!glmReadPPM("missing.ppm", &width, &height) && !glmReadPPM("text.ppm", &width, &height));
    CHECK(!glmReadPPM("short.ppm", &width, &height) && width == -1 && height == -1);
    const char *files[] = {"P6\n# a comment\n1 2\n255\n bcdef", "P6 1 2 255\n bcdef"};
    for (size_t i = 0; i < COUNT(files); i++) {
        save("good.ppm", files[i]);
        GLubyte *pixels = glmReadPPM("good.ppm", &width, &height);
        CHECK(pixels && width == 1 && height == 2 && memcmp(pixels, " bcdef", 6) == 0);
        free(pixels);
    }
#endif
}

int main(void) {
    the_worked_example();
    corners_of_every_form();
    group_names();
    a_long_name();
    the_materials_of_groups();
    a_missing_library_leaves_the_default();
    every_block_is_from_malloc();
    pixmaps();
    return 0;
}
