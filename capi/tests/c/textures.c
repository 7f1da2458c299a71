/* The textures of Devernay's and Carean's dialects. */
#include "scene.h"

static GLint parameter(GLenum name) {
    GLint value;
    glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
}

static GLint width_of_level(int level) {
    GLint width;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_WIDTH, &width);
    return width;
}

/* Whether the bound texture, one pixel wide, has red in its first row and blue in its second. */
static int starts_with_red(void) {
    GLubyte pixels[8];
    CHECK(width_of_level(0) == 1);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int is_red = memcmp(pixels, "\xff\0\0\xff\0\0\xff\xff", 8) == 0;
    CHECK(is_red || memcmp(pixels, "\0\0\xff\xff\xff\0\0\xff", 8) == 0);
    return is_red;
}

static void save_images(void) {
    /* Each stores red and then blue. The second is run-length coded, and says that its top row comes first. */
    const GLubyte raw[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 0, 0, 255, 255, 0, 0};
    const GLubyte coded[] = {0, 0, 10, 0,  0,    0,   0, 0, 0,   0,   0,   0,   1, 0,
                             2, 0, 32, 40, 0x80, 0,   0, 255, 255, 0x80, 255, 0, 0, 255};
    const char pixmap[] = "P6 1 2 255\n\xff\0\0\0\0\xff";
    save_bytes("raw.tga", raw, sizeof raw);
    save_bytes("coded.tga", coded, sizeof coded);
    save_bytes("pixmap.ppm", pixmap, sizeof pixmap - 1);
    save("five.ppm", "P6 5 1 255\nabcabcabcabcabc");
}

static GLMmodel *read_textured(void) {
    save("t.mtl", "newmtl a\nmap_Kd raw.tga\nnewmtl b\nmap_Kd missing.tga\nnewmtl c\nmap_Kd raw.tga\nnewmtl d\n");
    return read_text("mtllib t.mtl\n" TRIANGLE "usemtl a\nf 1 2 3\n");
}

static void a_model_owns_its_textures(void) {
    GLMmodel *model = read_textured();
    const GLuint indices[] = {NOTHING, 0, 1, 0, NOTHING};
    for (int i = 0; i < 5; i++) CHECK(model->materials[i].TEXTURE_INDEX == indices[i]);
    GLMtexture texture = model->textures[0];
    CHECK(model->numtextures == 2 && model->textures[1].id == 0 && glIsTexture(texture.id));
    CHECK_TEXT(texture.name, IS_CAREAN ? "raw.tga\n" : "raw.tga");
    CHECK(texture.width == 1 && texture.height == (IS_CAREAN ? 2 : 1));
    CHECK(starts_with_red() && parameter(GL_TEXTURE_WRAP_S) == GL_REPEAT);
    CHECK(parameter(GL_TEXTURE_MIN_FILTER) == GL_LINEAR_MIPMAP_LINEAR && parameter(GL_TEXTURE_MAG_FILTER) == GL_LINEAR);
    glmDelete(model);
    CHECK(!glIsTexture(texture.id));
}

static void loading_one(void) {
    GLfloat width, height;
    CHECK(glmLoadTexture("coded.tga", GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE, &width, &height));
    CHECK(starts_with_red() == IS_CAREAN);
    CHECK(glmLoadTexture("pixmap.ppm", GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE, &width, &height));
    CHECK(starts_with_red() == IS_DEVERNAY && width_of_level(1) == 0);
    CHECK(parameter(GL_TEXTURE_WRAP_T) == GL_CLAMP && parameter(GL_TEXTURE_MIN_FILTER) == GL_NEAREST);
    CHECK(glmLoadTexture("five.ppm", GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE, &width, &height));
    CHECK(width == (IS_CAREAN ? 5 : 1) && width_of_level(0) == (IS_CAREAN ? 4 : 8));
    CHECK(width_of_level(1) == width_of_level(0) / 2);
    CHECK(!glmLoadTexture("t.mtl", GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE, &width, &height));
}

int main(void) {
    save_images();
    GLMmodel *too_early = read_textured();
    CHECK(too_early->textures[0].id == 0);
    glmDelete(too_early);

    open_window();
    a_model_owns_its_textures();
    loading_one();
    CHECK(glGetError() == GL_NO_ERROR);
    return 0;
}
