/* C as it was written for GCC 2 and Visual C++ 6. */
#include <Windows.h>
#include <gl\GLUT.h>
#include <GLUT/glut.h>
#include <GL/freeglut.h>
#include <glut.h>
#include <setjmp.h>
#include <stdio.h>
#include "shared.H"
#pragma comment(lib, "glut32.lib")

jmp_buf escape;
int *local_of_main;
double mixed();
int doubled();
void (*steps[2])();

display()
{
    glClear(GL_COLOR_BUFFER_BIT);
    paint(presses);
    glFlush();
    return;
}

/* Too few arguments, and a result. */
int keyboard(key)
    unsigned char key;
{
    printf("key %c, press %d, local %d\n", key, ++presses, *local_of_main);
    glutPostRedisplay();
}

void timer() { puts("timer"); }

void reshape(int width, int height, int too_many) { printf("reshape %d %d\n", width, height); }

void main(argc, argv)
    char **argv;
{
    int local = 42;
    local_of_main = &local;
    later("early");
    /* Neither is declared, and neither returns the int that is then assumed. */
    announce(1, 2);
    sync();
    printf("mixed %g, start %d\n", mixed(1.5, 2), start_value);
    steps[0] = doubled;
    steps[0](21, "more");
    if (!setjmp(escape)) longjmp(escape, 1);
    puts("jumped");

    glutInit(&argc, argv);
    glutCreateWindow("Old");
    glutDisplayFunc(display);
    glutKeyboardFunc(keyboard);
    glutReshapeFunc(reshape);
    glutTimerFunc(10, timer, 0);
    glutMainLoop();
}

void later(text) char *text; { puts(text); }
