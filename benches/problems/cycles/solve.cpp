// The order of a permutation, modulo 2^64. The mistake: it multiplies the lengths of the cycles.
#include <cstdio>
int to[501], powers[501];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &to[i]);
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int at = i, next; (next = to[at]); at = next) to[at] = 0, length++;
        for (int prime = 2; prime <= length; prime++) {
            int power = 0;
            while (length % prime == 0) length /= prime, power++;
            powers[prime] = WRONG ? powers[prime] + power : power > powers[prime] ? power : powers[prime];
        }
    }
    unsigned long long order = 1;
    for (int prime = 2; prime <= n; prime++)
        while (powers[prime]--) order *= prime;
    printf("%llu\n", order);
}
