// The longest path in a tree: n, then its edges. The mistake: only paths through vertex 1 count.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> next[2001];
int longest;
int height(int vertex, int parent) {
    int most = 0;
    for (int child : next[vertex]) {
        if (child == parent) continue;
        const int below = 1 + height(child, vertex);
        if (!WRONG || vertex == 1) longest = std::max(longest, most + below);
        most = std::max(most, below);
    }
    return most;
}
int main() {
    int n;
    scanf("%d", &n);
    for (int u, v; --n && scanf("%d %d", &u, &v) == 2;) next[u].push_back(v), next[v].push_back(u);
    height(1, 0);
    printf("%d\n", longest);
}
