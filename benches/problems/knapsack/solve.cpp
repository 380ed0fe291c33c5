// n and a capacity, then a line of weights and one of values: the most value that fits.
// The mistake: an item may be taken twice.
#include <cstdio>
int weight[100], value[100];
long long best[10001];
int main() {
    int n, capacity;
    scanf("%d %d", &n, &capacity);
    for (int i = 0; i < 2 * n; i++) scanf("%d", i < n ? &weight[i] : &value[i - n]);
    for (int i = 0; i < n; i++)
        for (int step = weight[i]; step <= capacity; step++) {
            const int room = WRONG ? step : capacity + weight[i] - step;
            if (best[room - weight[i]] + value[i] > best[room]) best[room] = best[room - weight[i]] + value[i];
        }
    printf("%lld\n", best[capacity]);
}
