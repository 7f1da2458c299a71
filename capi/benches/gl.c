/* Times blocks, lists and arrays on the system's OpenGL and on ours, and checks that both draw the same.
 *
 * usage: gl-bench LIBRARIES [ROUNDS]
 *
 * It runs itself with and without LIBRARIES on LD_LIBRARY_PATH. The two take turns, so that whatever else the machine
 * does slows both. Each figure is the median for a frame, by the wall clock and in the CPU time of all threads.
 * The time from the start of a program to its first frame follows.
 *
 * Then it does all that again with GALLIUM_NOOP, which takes Mesa's rasteriser out and leaves what the user of a GPU
 * would wait for.
 */
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <GL/glut.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 9, WARM_UP_FRAMES = 2, MAX_ROUNDS = 32 };
/* A torus of 200,000 triangles, and a grid of small objects. */
enum { AROUND = 400, ACROSS = 250, OBJECTS = 100 };

typedef struct { GLfloat normal[3], position[3]; } Vertex;
typedef struct { double wall[FRAMES], cpu[FRAMES]; GLubyte pixels[WIDTH * HEIGHT][3]; } Result;

static Vertex vertices[(AROUND + 1) * (ACROSS + 1)], corners[AROUND * ACROSS * 6];
static GLuint indices[COUNT(corners)], torus_list, cube_lists[8];
static int object;

static void make_torus(void) {
    for (int i = 0; i < COUNT(vertices); i++) {
        float u = 2 * M_PI * (i / (ACROSS + 1)) / AROUND, v = 2 * M_PI * (i % (ACROSS + 1)) / ACROSS;
        float radius = 0.8f + 0.35f * cosf(v);
        vertices[i] = (Vertex){{cosf(u) * cosf(v), sinf(u) * cosf(v), sinf(v)},
                               {cosf(u) * radius, sinf(u) * radius, 0.35f * sinf(v)}};
    }
    static const int steps[] = {0, ACROSS + 1, 1, 1, ACROSS + 1, ACROSS + 2};
    for (int i = 0; i < COUNT(indices); i++) {
        indices[i] = i / 6 / ACROSS * (ACROSS + 1) + i / 6 % ACROSS + steps[i % 6];
        corners[i] = vertices[indices[i]];
    }
}

static void send(const Vertex *vertex) {
    glNormal3fv(vertex->normal);
    glVertex3fv(vertex->position);
}

static void one_block(void) {
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < COUNT(corners); i++) send(&corners[i]);
    glEnd();
}

static void strips(void) {
    for (int ring = 0; ring < AROUND; ring++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int i = 0; i < 2 * (ACROSS + 1); i++) send(&vertices[(ring + i % 2) * (ACROSS + 1) + i / 2]);
        glEnd();
    }
}

static void block_for_each_triangle(void) {
    for (int i = 0; i < COUNT(corners); i += 3) {
        glBegin(GL_TRIANGLES);
        for (int corner = 0; corner < 3; corner++) send(&corners[i + corner]);
        glEnd();
    }
}

static void cube(void) {
    static const GLfloat square[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    glBegin(GL_QUADS);
    for (int i = 0; i < 24; i++) {
        int axis = i / 8, side = i / 4 % 2 * 2 - 1;
        Vertex vertex = {{0}, {0}};
        vertex.normal[axis] = side;
        vertex.position[axis] = 0.006f * side;
        vertex.position[(axis + 1) % 3] = 0.006f * square[i % 4][0] * side;
        vertex.position[(axis + 2) % 3] = 0.006f * square[i % 4][1];
        send(&vertex);
    }
    glEnd();
}

static void cube_from_list(void) { glCallList(cube_lists[0]); }
static void cube_from_any_list(void) { glCallList(cube_lists[object % COUNT(cube_lists)]); }

static void shiny_cube_from_list(void) {
    glMaterialfv(GL_FRONT, GL_SPECULAR, (GLfloat[]){object % 7 / 7.0f, 0.1f, object % 3 / 3.0f, 1});
    cube_from_any_list();
}

static void in_a_grid(void (*draw)(void)) {
    for (object = 0; object < OBJECTS * OBJECTS; object++) {
        float x = (float)(object % OBJECTS) / OBJECTS, y = (float)(object / OBJECTS) / OBJECTS;
        glPushMatrix();
        glTranslatef(2 * x - 1, 2 * y - 1, 0);
        glRotatef(object, 1, 2, 3);
        glColor3f(x, y, 0.8f);
        draw();
        glPopMatrix();
    }
}

static void small_blocks(void) { in_a_grid(cube); }
static void small_lists(void) { in_a_grid(cube_from_list); }
static void mixed_lists(void) { in_a_grid(cube_from_any_list); }

static void shiny_lists(void) {
    glPushAttrib(GL_LIGHTING_BIT);
    in_a_grid(shiny_cube_from_list);
    glPopAttrib();
}

static void one_list(void) { glCallList(torus_list); }

static void draw_arrays(void) {
    glInterleavedArrays(GL_N3F_V3F, 0, corners);
    glDrawArrays(GL_TRIANGLES, 0, COUNT(corners));
}

static void draw_elements(void) {
    glInterleavedArrays(GL_N3F_V3F, 0, vertices);
    glDrawElements(GL_TRIANGLES, COUNT(indices), GL_UNSIGNED_INT, indices);
}

static const struct { const char *name; void (*draw)(void); } cases[] = {
    {"One block", one_block},
    {"400 strips", strips},
    {"A block for each triangle", block_for_each_triangle},
    {"One list", one_list},
    {"glDrawArrays", draw_arrays},
    {"glDrawElements", draw_elements},
    {"10,000 cubes as blocks", small_blocks},
    {"From one list", small_lists},
    {"From eight lists in turn", mixed_lists},
    {"And each with a material", shiny_lists},
};

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static GLuint compile(void (*draw)(void)) {
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    draw();
    glEndList();
    return list;
}

static void set_up(void) {
    glMatrixMode(GL_PROJECTION);
    gluPerspective(40, (double)WIDTH / HEIGHT, 1, 10);
    glMatrixMode(GL_MODELVIEW);
    gluLookAt(0.6, -2, 2.6, 0, 0, 0, 0, 1, 0);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
}

/* Writes the time at which a first frame is on the screen to standard output. */
static void first_frame(void) {
    set_up();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glutSolidTorus(0.35, 0.8, 20, 40);
    glutSwapBuffers();
    glFinish();
    printf("%f\n", milliseconds(CLOCK_MONOTONIC));
    exit(glGetError() != GL_NO_ERROR);
}

/* Writes a Result for each case to standard output. */
static void measure(void) {
    static Result result;
    make_torus();
    torus_list = compile(one_block);
    for (int i = 0; i < COUNT(cube_lists); i++) cube_lists[i] = compile(cube);
    set_up();
    for (int which = 0; which < COUNT(cases); which++) {
        for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
            double wall = milliseconds(CLOCK_MONOTONIC), cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glColor3f(0.9f, 0.7f, 0.3f);
            cases[which].draw();
            glFinish();
            if (frame < 0) continue;
            result.wall[frame] = milliseconds(CLOCK_MONOTONIC) - wall;
            result.cpu[frame] = milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu;
        }
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, result.pixels);
        fwrite(&result, sizeof result, 1, stdout);
    }
    exit(glGetError() != GL_NO_ERROR);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count) {
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

/* The percentage of the drawn pixels in which a channel is off by over 12 of 255. */
static double difference(const Result *a, const Result *b) {
    int drawn = 0, differing = 0;
    for (int i = 0; i < COUNT(a->pixels); i++) {
        int is_drawn = 0, differs = 0;
        for (int channel = 0; channel < 3; channel++) {
            is_drawn |= a->pixels[i][channel] || b->pixels[i][channel];
            differs |= abs(a->pixels[i][channel] - b->pixels[i][channel]) > 12;
        }
        drawn += is_drawn, differing += differs;
    }
    return drawn ? 100.0 * differing / drawn : 100;
}

/* Runs this program with a flag, on the system's libraries or on ours. */
static FILE *start(int is_ours, const char *flag) {
    setenv("FLAG", flag, 1);
    return popen(is_ours ? "LD_LIBRARY_PATH=$LIBRARIES exec \"$PROGRAM\" $FLAG" : "exec \"$PROGRAM\" $FLAG", "r");
}

static int compare_starts(int rounds) {
    static double times[2][MAX_ROUNDS * FRAMES];
    /* The first round fills the driver's cache of shaders. */
    for (int run = -2; run < 2 * rounds; run++) {
        double started = milliseconds(CLOCK_MONOTONIC), shown;
        FILE *output = start(run & 1, "--first-frame");
        if (!output || fscanf(output, "%lf", &shown) != 1 || pclose(output) != 0) {
            fprintf(stderr, "A program did not reach its first frame\n");
            return 1;
        }
        if (run >= 0) times[run & 1][run / 2] = shown - started;
    }
    double theirs = median(times[0], rounds), ours = median(times[1], rounds);
    printf("From the start to the first frame: %.1f ms against %.1f ms, %.2f times as long\n", ours, theirs, ours / theirs);
    return 0;
}

static int compare_frames(int rounds, int has_pictures) {
    static Result results[2][COUNT(cases)];
    static double wall[2][COUNT(cases)][MAX_ROUNDS * FRAMES], cpu[2][COUNT(cases)][MAX_ROUNDS * FRAMES];
    for (int run = 0; run < 2 * rounds; run++) {
        int side = run % 2;
        FILE *output = start(side, "--measure");
        if (!output || fread(results[side], sizeof results[side], 1, output) != 1 || pclose(output) != 0) {
            fprintf(stderr, "The run on %s failed\n", side ? "our libraries" : "the system's libraries");
            return 1;
        }
        for (int which = 0; which < COUNT(cases); which++) {
            memcpy(&wall[side][which][run / 2 * FRAMES], results[side][which].wall, sizeof(double[FRAMES]));
            memcpy(&cpu[side][which][run / 2 * FRAMES], results[side][which].cpu, sizeof(double[FRAMES]));
        }
    }
    int are_same = 1, count = rounds * FRAMES;
    printf("%-26s %19s %19s %8s %10s\n", "ms a frame, wall (CPU)", "System", "Ours", "Speed", has_pictures ? "Differs" : "");
    for (int which = 0; which < COUNT(cases); which++) {
        double theirs = median(wall[0][which], count), ours = median(wall[1][which], count);
        printf("%-26s %10.1f (%6.1f) %10.1f (%6.1f) %7.2fx", cases[which].name, theirs, median(cpu[0][which], count), ours,
               median(cpu[1][which], count), theirs / ours);
        if (has_pictures) {
            double differing = difference(&results[0][which], &results[1][which]);
            printf(" %9.2f%%", differing);
            are_same &= differing <= 1;
        }
        printf("\n");
    }
    if (!are_same) fprintf(stderr, "The pictures differ\n");
    return !are_same;
}

int main(int argc, char **argv) {
    if (argc == 2 && (!strcmp(argv[1], "--measure") || !strcmp(argv[1], "--first-frame"))) {
        glutInit(&argc, argv);
        glutInitDisplayMode(GLUT_RGB | GLUT_DEPTH | GLUT_DOUBLE);
        glutInitWindowSize(WIDTH, HEIGHT);
        glutCreateWindow("gl-bench");
        glutDisplayFunc(strcmp(argv[1], "--measure") ? first_frame : measure);
        glutMainLoop();
    }
    int rounds = argc == 3 ? atoi(argv[2]) : 5;
    if (argc < 2 || argc > 3 || rounds < 1 || rounds > MAX_ROUNDS) {
        fprintf(stderr, "usage: %s LIBRARIES [ROUNDS]\n", argv[0]);
        return 2;
    }
    /* The loader would pass over a wrong folder in silence, and both runs would be the system's. */
    char *library;
    if (asprintf(&library, "%s/libGL.so.1", argv[1]) < 0 || access(library, R_OK) != 0) {
        fprintf(stderr, "%s has no libGL.so.1\n", argv[1]);
        return 1;
    }
    setenv("PROGRAM", argv[0], 1);
    setenv("LIBRARIES", argv[1], 1);
    if (compare_frames(rounds, 1) || compare_starts(rounds * FRAMES)) return 1;
    printf("\nWith GALLIUM_NOOP\n");
    setenv("GALLIUM_NOOP", "true", 1);
    return compare_frames(rounds, 0) || compare_starts(rounds * FRAMES);
}
