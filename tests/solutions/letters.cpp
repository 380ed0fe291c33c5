// A right solution of Letters. Its argument picks a way to go wrong, or to be odd and still right.
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>

static std::string mode;
static int rows, cols, longest, reachable;
static char grid[20][21];
static bool seen[26], visited[20][20];
static volatile char gigabyte[1 << 30];

static void extend(int row, int col, int length, int letter_before) {
    const int letter = grid[row][col] - 'A';
    longest = std::max(longest, length);
    reachable |= 1 << letter;
    seen[letter] = visited[row][col] = true;
    static const bool never_up = mode == "three-directions", for_good = mode == "visited-for-good",
                      wrong_release = mode == "wrong-letter-released";
    const int steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int step = 0; step < 4 - never_up; step++) {
        const int r = row + steps[step][0], c = col + steps[step][1];
        if (r >= 0 && r < rows && c >= 0 && c < cols && !seen[grid[r][c] - 'A'] && !visited[r][c])
            extend(r, c, length + 1, letter);
    }
    seen[wrong_release ? letter_before : letter] = false;
    visited[row][col] = for_good;
}

static int dive(int depth) {
    volatile char frame[32] = {};
    return depth == 0 ? 0 : dive(depth - 1) + frame[0];
}

static void touch(int megabytes) {
    for (long at = 0; at < (long)megabytes << 20; at += 4096) gigabyte[at] = 1;
}

static void burn(int milliseconds) {
    while (std::clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {}
}

int main(int count, char** arguments) {
    mode = count > 1 ? arguments[1] : "";
    if (mode == "noisy") std::fputs(std::string(1 << 20, 'x').c_str(), stderr);
    if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        if (std::scanf("%20s", grid[row]) != 1) return 1;
    extend(0, 0, 1, grid[0][0] - 'A');

    if (mode == "one-cell-gives-zero" && rows * cols == 1) longest = 0;
    if (mode == "counts-reachable") longest = __builtin_popcount(reachable);
    if (mode == "deep") longest += dive(3000000);
    if (mode == "touches-300") touch(300);
    if (mode == "touches-little") touch(2);
    if (mode == "holds-100") touch(100), sleep(20);
    if (mode == "burns-300-ms") burn(300);
    if (mode == "burns-200-ms-a-cell") burn(200 * rows * cols);
    assert(mode != "assert");
    if (mode == "wrong-or-crash") {
        if (rows * cols == 1) std::abort();
        longest++;
    }
    std::printf(mode == "crlf" ? "\r\n%d \r\n" : "%d", longest);
}
