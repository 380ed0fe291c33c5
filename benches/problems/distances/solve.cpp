// The sum of all shortest distances, from a symmetric table of roads. The mistake is Floyd's loops in the wrong order.
#include <algorithm>
#include <iostream>
int length[40][40];
int main() {
    int n, sum = 0;
    std::cin >> n;
    for (int cell = 0; cell < n * n; cell++) std::cin >> length[cell / n][cell % n];
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            for (int c = 0; c < n; c++) {
                const int via = WRONG ? c : a, u = WRONG ? a : b, v = WRONG ? b : c;
                length[u][v] = std::min(length[u][v], length[u][via] + length[via][v]);
            }
    for (int cell = 0; cell < n * n; cell++) sum += length[cell / n][cell % n];
    std::cout << sum << '\n';
}
