// How deep is a balanced string of brackets? The mistake counts only brackets that open in a row.
#include <algorithm>
#include <iostream>
#include <string>
int main() {
    int n, depth = 0, deepest = 0;
    std::string brackets;
    std::cin >> n >> brackets;
    for (char bracket : brackets) {
        depth = bracket == '(' ? depth + 1 : WRONG ? 0 : depth - 1;
        deepest = std::max(deepest, depth);
    }
    std::cout << deepest << '\n';
}
