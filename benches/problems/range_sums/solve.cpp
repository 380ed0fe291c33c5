// n q, n numbers, then queries: `1 i x` sets one, and `2 l r` asks for a sum.
// The mistake: a number that is set twice is corrected by its first value.
#include <cstdio>
long long first[1001], now[1001];
int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &first[i]), now[i] = first[i];
    for (int kind, a, b; q-- && scanf("%d %d %d", &kind, &a, &b) == 3;) {
        long long sum = 0;
        for (int i = a; kind == 2 && i <= b; i++) sum += now[i];
        if (kind == 2) printf("%lld\n", sum);
        else now[a] += b - (WRONG ? first[a] : now[a]);
    }
}
