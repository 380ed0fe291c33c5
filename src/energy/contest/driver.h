// `signed`, and no bare `int` that must stay one, since a solution may define `int` as a macro.
signed main() {
    int n, m, count, r1, c1, r2, c2, e;
    std::cin >> n >> m >> count;
    std::vector<int> p(count);
    for (auto& number : p) std::cin >> number;
    std::cin >> r1 >> c1 >> r2 >> c2 >> e;
    static EnergyGameOnGrid solution;
    std::cout << solution.isReachable(n, m, p, r1, c1, r2, c2, e) << std::endl;
}
