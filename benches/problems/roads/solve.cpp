// n m, then the weighted edges of a connected simple graph: each vertex's distance from the first.
// The mistake: a vertex keeps the first distance that it gets.
#include <cstdio>
long long distance[301];
int u[900], v[900], w[900];
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", &u[i], &v[i], &w[i]);
    for (int i = 2; i <= n; i++) distance[i] = -1;
    for (int round = 0; round < n; round++)
        for (int i = 0; i < 2 * m; i++) {
            long long from = distance[(i % 2 ? u : v)[i / 2]], &to = distance[(i % 2 ? v : u)[i / 2]];
            if (from >= 0 && (to < 0 || (!WRONG && from + w[i / 2] < to))) to = from + w[i / 2];
        }
    for (int i = 1; i <= n; i++) printf("%lld\n", distance[i]);
}
