// How many pairs of the numbers add up to the sum? This tries them all.
#include <iostream>
#include <vector>

int main() {
    int count, sum;
    std::cin >> count >> sum;
    std::vector<int> numbers(count);
    for (int& number : numbers) std::cin >> number;
    int pairs = 0;
    for (int right = 0; right < count; right++)
        for (int left = 0; left < right; left++) pairs += numbers[left] + numbers[right] == sum;
    std::cout << pairs << '\n';
}
