/* A part of a model-written solution to the rat lab. */
extern char maze[64][64];
void step(int *x, int *y);
