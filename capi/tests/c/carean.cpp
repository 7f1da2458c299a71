// What only Carean's dialect has.
#include <string>
#include <vector>

#include "scene.h"

static std::vector<int> numbers;
static std::vector<std::string> texts;

static void record(int number, char *text) {
    numbers.push_back(number);
    texts.push_back(text);
}

static void progress() {
    std::string obj = "mtllib t.mtl\n";
    for (int i = 0; i < 450; i++) obj += i == 300 ? "g late\nv 0 0 0\n" : "v 0 0 0\n";
    save("t.ppm", "P6 1 1 255\nabc");
    save("t.mtl", "newmtl a\nmap_Kd t.ppm\nnewmtl b\nmap_Kd t.ppm\n");
    save("t.obj", obj.c_str());
    char text[] = "Loading";
    mycallback call = {record, 10, 90, text};
    glmDelete(glmReadOBJ("t.obj", &call));
    glmDelete(glmReadOBJ("t.obj", NULL));
    CHECK(numbers == std::vector<int>({10, 58, 83}));
    CHECK(texts[0] == "Loading Textures ( t.ppm\n )...");
    CHECK(texts[1] == "Loading (default )... " && texts[2] == "Loading ( late )... ");
}

static void neighbors() {
    GLMmodel *model = read_example();
    for (int i = 0; i < 4; i++) {
        CHECK_INDICES(model->triangles[i].vecini, NOTHING, NOTHING, NOTHING);
        CHECK(model->triangles[i].findex == NOTHING && !model->triangles[i].visible);
    }
    model->triangles[1].visible = true;
    glmNeighbors(model);
    CHECK_INDICES(model->triangles[0].vecini, 2, NOTHING, 1);
    CHECK_INDICES(model->triangles[1].vecini, 0, NOTHING, 3);
    CHECK(model->triangles[1].visible && glmDot(model->vertices + 6, model->vertices + 9) == 4);
    glmDelete(model);
}

static const char *wanted;

static void draw_wanted(GLMmodel *model, GLuint mode) { glmDraw(model, mode, wanted); }

static void drawing_one_group() {
    GLMmodel *model = read_torus(12), alone = *model;
    GLMgroup group = *glmFindGroup(model, "part1");
    group.next = NULL;
    alone.groups = &group;
    Picture expected = picture_of(draw_plainly, &alone, SHADED), black = {};
    CHECK(differing_pixels(expected, black) > 0);
    for (const char *name : {" part1", "part1"}) {
        wanted = name;
        CHECK(differing_pixels(picture_of(draw_wanted, model, SHADED), expected) == 0);
    }
    wanted = "part";
    CHECK(differing_pixels(picture_of(draw_wanted, model, SHADED), black) == 0);
    wanted = NULL;
    CHECK(looks_right(draw_wanted, model, SHADED));
    glmDelete(model);
}

int main() {
    open_window();
    progress();
    neighbors();
    drawing_one_group();
}
