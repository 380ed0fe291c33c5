// n q, the parents of vertices 2 to n, then pairs: the deepest common ancestor of each.
// The mistake: both climb at once as soon as they have the same grandparent.
#include <cstdio>
int parent[5001];
int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 2; i <= n; i++) scanf("%d", &parent[i]);
    for (int u, v; q-- && scanf("%d %d", &u, &v) == 2; printf("%d\n", u))
        while (u != v) {
            if (WRONG && parent[parent[u]] && parent[parent[u]] == parent[parent[v]]) u = v = parent[parent[u]];
            else if (u > v) u = parent[u];
            else v = parent[v];
        }
}
