// Does on each key one thing that a page finds hard, and prints what happens.
#include <windows.h>

#include <GL/freeglut.h>
#include <iostream.h>

#include <cassert>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>

static string first_line(const char *path) {
    string line;
    ifstream file(path);
    getline(file, line);
    return line;
}

static string early = first_line("DATA\\Note.TXT");

struct Witness {
    string text = "alive";
    ~Witness() { cout << "destroyed" << endl; }
} *witness;

static int idles, second;

static void paint(float red, float green, float blue) {
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glutSwapBuffers();
}

static void idle() {
    if (++idles % 30 != 0) return;
    cout << "idled" << endl;
    glutIdleFunc(NULL);
}

static void keyboard(unsigned char key, int, int) {
    int number = 0;
    switch (key) {
    case 'l': cout << "local " << witness->text << endl; break;
    case 'i': cout << "idling" << endl, glutIdleFunc(idle); break;
    case 't': glutTimerFunc(50, [](int value) { cout << "timer " << value << endl; }, 9); break;
    case 'r': glutReshapeWindow(350, 120); break;
    case 'f': glutFullScreen(); break;
    case '2':
        second = glutCreateWindow("Second");
        glutDisplayFunc([] { paint(0, 0, 1); });
        break;
    case 'd': glutDestroyWindow(second); break;
    case 'w': ofstream("Data\\scores.txt") << "score 12"; break;
    case 'm': cout << "missing " << first_line("data/absent.txt").size() << endl; break;
    case 'n': cout << "Number? ", cin >> number, cout << "twice " << 2 * number << endl; break;
    case 's':
        paint(0, 1, 0);
        while (true) Sleep(20);
    case 'p': system("cls"), system("dir"); break;
    case 'q': exit(3);
    case 'a': assert(number == 1); break;
    case 'c': fscanf(fopen("lost.txt", "r"), "%d", &number); break;
    case 'x': throw runtime_error("uncaught");
    }
}

void main(int argc, char *argv[]) {
    Witness local;
    witness = &local;
    glutInit(&argc, argv);
    for (int at = 1; at < argc; at++) cout << "argument " << argv[at] << endl;
    cout << "note " << early << ", " << first_line("../beside.txt") << ", " << first_line("C:\\Work\\data\\note.txt")
         << ", <b>text</b>" << endl;
    try {
        throw runtime_error("caught");
    } catch (const exception &error) {
        cout << error.what() << endl;
    }
    glutInitDisplayMode(GLUT_DOUBLE);
    glutInitWindowSize(200, 150);
    glutCreateWindow("Session");
    glutDisplayFunc([] { paint(1, 0, 0); });
    glutReshapeFunc([](int width, int height) { printf("reshape %d %d\n", width, height); });
    glutMouseFunc([](int button, int state, int x, int y) { printf("button %d %d at %d %d\n", button, state, x, y); });
    glutSpecialFunc([](int key, int, int) { printf("special %d\n", key); });
    glutKeyboardFunc(keyboard);
    glutMainLoop();
    return;
}
