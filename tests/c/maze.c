/* A model-written solution to the rat lab. */
#include <stdio.h>
#include <stdlib.h>
#include "rat.h"

char maze[64][64];

int main(void) {
    char name[100];
    int size, x = 0, y;
    printf("Please enter the name of the file: ");
    scanf("%99s", name);
    FILE *file = fopen(name, "r");
    fscanf(file, "%d", &size);
    for (int cell = 0; cell < size * size; cell++) {
        fscanf(file, " %c", &maze[cell / size][cell % size]);
    }
    y = size - 1;
    while (maze[y][x] != 'X') x++;
    while (maze[y][x] != 'D') {
        maze[y][x] = '*';
        step(&x, &y);
    }
    maze[y][x] = '&';
    printf("\nMunch! Munch! Munch!\n");
    for (int row = 0; row < size; row++) printf("%.*s\n", size, maze[row]);
    return 0;
}
