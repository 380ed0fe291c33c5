// A solution of Letters, with a deliberate bug: it never frees a letter when it turns back.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int rows, cols;
std::vector<std::string> grid;
bool seen[26];

int longest(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || seen[grid[row][col] - 'A']) return 0;
    seen[grid[row][col] - 'A'] = true;
    return 1 + std::max({longest(row - 1, col), longest(row + 1, col), longest(row, col - 1), longest(row, col + 1)});
}

int main() {
    std::cin >> rows >> cols;
    grid.resize(rows);
    for (std::string& row : grid) std::cin >> row;
    std::cout << longest(0, 0) << '\n';
}
