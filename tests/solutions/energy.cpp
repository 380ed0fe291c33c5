// A search over every (cell, energy) state: right, but far too costly. Its argument picks a mistake.
#include <array>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

int main(int count, char** arguments) {
    const std::string mistake = count > 1 ? arguments[1] : "";
    long n, m, length, r1, c1, r2, c2, energy;
    std::cin >> n >> m >> length;
    std::vector<long> p(length);
    for (long& number : p) std::cin >> number;
    std::cin >> r1 >> c1 >> r2 >> c2 >> energy;

    std::vector<char> wall(n * m);
    long x = n + 2 * m + 3 * r1 + 4 * c1 + 5 * r2 + 6 * c2;
    for (long at = 0; at < length; at += 5)
        for (long r = p[at]; r <= p[at + 2]; r++)
            for (long c = p[at + 1]; c <= p[at + 3]; c++) {
                x = (1103515245 * x + 12345) % (1L << 31);
                wall[r * m + c] = x < p[at + 4];
            }
    wall[r1 * m + c1] = false;
    if (mistake != "target-not-cleared") wall[r2 * m + c2] = false;

    const bool start_blocks = mistake == "no-jump-over-start", in_words = mistake == "whole-word-lost";
    // With `jump-lost`, a second argument gives the rows and columns of that jump, such as `0,64`.
    long lost_rows = 0, lost_cols = 0;
    if (mistake == "jump-lost") std::sscanf(arguments[2], "%ld,%ld", &lost_rows, &lost_cols);
    std::vector<bool> seen(n * m * (energy + 1));
    std::vector<std::array<long, 3>> states{{r1, c1, energy}};
    bool possible = false;
    while (!states.empty()) {
        const auto [r, c, e] = states.back();
        states.pop_back();
        possible |= r == r2 && c == c2;
        const std::array<long, 3> moves[] = {{r, c, e - 1}, {r - e, c, e}, {r + e, c, e}, {r, c - e, e}, {r, c + e, e}};
        for (const auto [row, col, left] : moves) {
            if (row < 0 || row >= n || col < 0 || col >= m || left < 0 || wall[row * m + col]) continue;
            const bool passes_start = (r == r1 && (c - c1) * (col - c1) < 0) || (c == c1 && (r - r1) * (row - r1) < 0);
            if ((start_blocks && passes_start) || (in_words && col != c && e % 64 == 0)) continue;
            if (left == e && row - r == lost_rows && col - c == lost_cols) continue;
            if (seen[(left * n + row) * m + col]) continue;
            seen[(left * n + row) * m + col] = true;
            states.push_back({row, col, left});
        }
    }
    std::cout << (possible ? "Possible" : "Impossible") << '\n';
}
