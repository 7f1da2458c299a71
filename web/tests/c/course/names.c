#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *malloc();
int index = 6;

int random(int limit) { return limit - 1; }
int trunc(int whole) { return whole + 1; }

void old_names() {
    char *text = malloc(9);
    printf("old %d %d %d %s\n", index, random(8), trunc(7), itoa(min(255, 256), text, 16));
}
