// t tests, each a length and a string: its longest palindrome. The mistake: only odd ones count.
#include <cstdio>
char text[201];
int main() {
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d %s", &n, text) == 2;) {
        int longest = 0;
        for (int twice = 0; twice < 2 * n; twice += WRONG ? 2 : 1)
            for (int l = twice / 2, r = twice - l; l >= 0 && r < n && text[l] == text[r]; l--, r++)
                if (r - l + 1 > longest) longest = r - l + 1;
        printf("%d\n", longest);
    }
}
