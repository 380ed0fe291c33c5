#include <cstdio>
#include <cstdlib>
bool joined[301][301];
int main(int, char** argv) {
    srand(atoi(argv[1]));
    const int n = 300, m = 900;
    printf("%d %d\n", n, m);
    for (int made = 0; made < m;) {
        const int u = made + 2 <= n ? made + 2 : 1 + rand() % n, v = 1 + rand() % (made + 2 <= n ? u - 1 : n);
        if (u == v || joined[u][v]) continue;
        joined[u][v] = joined[v][u] = true, made++;
        printf("%d %d %d\n", u, v, 1 + rand() % 1000000);
    }
}
