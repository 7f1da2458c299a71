/* Loads a file with fast_obj, and prints its counts of vertices and faces. */
#include <stdio.h>
#define FAST_OBJ_IMPLEMENTATION
#include <fast_obj.h>

int main(int argc, char **argv) {
    fastObjMesh *mesh = argc == 2 ? fast_obj_read(argv[1]) : NULL;
    if (!mesh) return 1;
    /* Its lists start with an unused entry. */
    printf("%u %u\n", mesh->position_count - 1, mesh->face_count);
}
