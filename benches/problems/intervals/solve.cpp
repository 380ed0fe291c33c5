// t tests, each n intervals `l r`: the most that share no point. The mistake: it takes them by their starts.
#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d", &n) == 1;) {
        std::vector<std::pair<int, int>> intervals(n);
        for (auto& [l, r] : intervals) scanf("%d %d", &l, &r);
        std::sort(intervals.begin(), intervals.end(), [](auto a, auto b) { return WRONG ? a < b : a.second < b.second; });
        int count = 0, end = 0;
        for (auto [l, r] : intervals)
            if (l > end) count++, end = r;
        printf("%d\n", count);
    }
}
