/* A part of a model-written solution to the rat lab. */
#include "rat.h"

static int is_open(int x, int y) { return maze[y][x] == 'X' || maze[y][x] == 'D'; }

void step(int *x, int *y) {
    if (is_open(*x, *y - 1)) --*y;
    else if (is_open(*x - 1, *y)) --*x;
    else if (is_open(*x + 1, *y)) ++*x;
    else ++*y;
}
