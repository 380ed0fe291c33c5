#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    const int n = 1000;
    printf("%d %d\n", n, n);
    for (int i = 0; i < n; i++) printf("%d%c", 1 + rand() % 1000000000, i + 1 < n ? ' ' : '\n');
    for (int i = 0; i < n; i++) {
        const int a = 1 + rand() % n, b = 1 + rand() % n;
        if (rand() % 2) printf("1 %d %d\n", a, 1 + rand() % 1000000000);
        else printf("2 %d %d\n", a < b ? a : b, a < b ? b : a);
    }
}
