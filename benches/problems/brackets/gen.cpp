#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    const int pairs = 500;
    printf("%d\n", 2 * pairs);
    for (int opened = 0, closed = 0; closed < pairs;) {
        const bool opens = opened == closed || (opened < pairs && rand() % 2);
        putchar(opens ? '(' : ')');
        (opens ? opened : closed)++;
    }
    puts("");
}
