// Letters, one length at a time. What can follow a walk depends only on its last cell and its set
// of letters, so each such state is kept once.
#include <algorithm>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::string> grid(rows);
    for (auto& row : grid) std::cin >> row;

    std::vector<std::tuple<int, int, int>> states{{0, 0, 1 << (grid[0][0] - 'A')}}, longer;
    int length = 0;
    for (; !states.empty(); length++) {
        longer.clear();
        for (const auto& [row, col, seen] : states) {
            for (const auto& [r, c] : {std::pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
                if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
                const int letter = 1 << (grid[r][c] - 'A');
                if (!(seen & letter)) longer.emplace_back(r, c, seen | letter);
            }
        }
        std::sort(longer.begin(), longer.end());
        states.assign(longer.begin(), std::unique(longer.begin(), longer.end()));
    }
    std::cout << length << '\n';
}
