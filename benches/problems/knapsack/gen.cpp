#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    const int n = 100, capacity = 1 + rand() % 10000;
    printf("%d %d\n", n, capacity);
    for (int i = 0; i < 2 * n; i++) printf("%d%c", 1 + rand() % (i < n ? capacity : 1000000), i % n == n - 1 ? '\n' : ' ');
}
