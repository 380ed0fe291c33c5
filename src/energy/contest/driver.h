// Reads a case and calls the class. It is C++98, and the contest's solutions rely on these headers.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// A vector of whatever the method takes, since a solution may define `int` as a macro.
struct gridproof_numbers {
    std::vector<int> numbers;
    template <class Number> operator std::vector<Number>&() const {
        static std::vector<Number> copy(numbers.begin(), numbers.end());
        return copy;
    }
};

template <class Solution> void gridproof_drive() {
    int n, m, count, r1, c1, r2, c2, e;
    std::cin >> n >> m >> count;
    gridproof_numbers p;
    p.numbers.resize(count);
    for (int index = 0; index < count; index++) std::cin >> p.numbers[index];
    std::cin >> r1 >> c1 >> r2 >> c2 >> e;
    static Solution solution;
    std::string answer = solution.isReachable(n, m, p, r1, c1, r2, c2, e);
    std::cout << "\nThe class returned:\n" + answer + "\n" << std::flush;
}
