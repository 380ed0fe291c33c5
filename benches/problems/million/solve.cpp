// How many of n numbers are below both their neighbours. The mistake: a tie on the left counts.
#include <cstdio>
int a[1000000];
int main() {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 1; i + 1 < n; i++) count += a[i] < a[i - 1] + WRONG && a[i] < a[i + 1];
    printf("%d\n", count);
}
