#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    puts("1000");
    for (int t = 0; t < 1000; t++) {
        const int n = 1 + rand() % 200;
        printf("%d\n", n);
        for (int i = 0; i < n; i++) putchar('a' + rand() % 3);
        puts("");
    }
}
