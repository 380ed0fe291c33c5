// The fewest steps from S to T in a grid with walls, or -1. The mistake: it never steps up.
#include <cstdio>
char grid[32][33];
int queue[1024], steps[1024];
int main() {
    int rows, cols, end = 0;
    scanf("%d %d", &rows, &cols);
    for (int r = 1; r <= rows; r++) {
        scanf("%s", grid[r] + 1);
        for (int c = 1; c <= cols; c++)
            if (grid[r][c] == 'S') queue[end++] = 32 * r + c;
    }
    const int moves[] = {1, -1, 32, -32};
    for (int i = 0; i < end; i++)
        for (int move = 0; move < (WRONG ? 3 : 4); move++) {
            const int to = queue[i] + moves[move];
            char& cell = grid[to / 32][to % 32];
            if (cell == 'T') return printf("%d\n", steps[i] + 1), 0;
            if (cell == '.') cell = '#', steps[end] = steps[i] + 1, queue[end++] = to;
        }
    puts("-1");
}
