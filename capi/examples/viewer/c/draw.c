/* Stage 1: the drawing in C. */
#include "viewer.h"

GLuint make_checks(void) {
    static const GLubyte texels[] = {200, 200, 200, 255, 60, 80, 120, 255, 60, 80, 120, 255, 200, 200, 200, 255};
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return texture;
}

GLuint make_floor(GLuint texture) {
    static const GLfloat corners[][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        glTexCoord2f(2 * corners[i][0], 2 * corners[i][1]);
        glVertex3f(1.5f * corners[i][0], -1, 1.5f * corners[i][1]);
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
    glEndList();
    return list;
}

void draw_scene(GLuint model, GLuint floor, float degrees) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glTranslatef(0, 0.3f, -4.5f);
    glRotatef(25, 1, 0, 0);
    glRotatef(30 + degrees, 0, 1, 0);
    glCallList(floor);
    glEnable(GL_LIGHTING);
    glCallList(model);
    glDisable(GL_LIGHTING);
}
