#include <cstdio>
#include <cstdlib>
int length[40][40];
int main(int, char** argv) {
    srand(atoi(argv[1]));
    const int n = 40;
    printf("%d\n", n);
    for (int u = 0; u < n; u++)
        for (int v = 0; v < n; v++) {
            if (u < v) length[u][v] = length[v][u] = 1 + rand() % 100;
            printf("%d%c", length[u][v], v + 1 < n ? ' ' : '\n');
        }
}
