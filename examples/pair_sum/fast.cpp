// The same count by two pointers, with a deliberate bug: a number may be in more than one pair.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count, sum;
    std::cin >> count >> sum;
    std::vector<int> numbers(count);
    for (int& number : numbers) std::cin >> number;
    std::sort(numbers.begin(), numbers.end());
    int pairs = 0;
    for (int left = 0, right = count - 1; left < right;) {
        const int both = numbers[left] + numbers[right];
        pairs += both == sum;
        if (both <= sum) left++;
        if (both >= sum) right--;
    }
    std::cout << pairs << '\n';
}
