// Exits with 42 if the input is valid, down to its spaces and line ends, and with 43 if not.
#include <cstdio>
#include <cstdlib>

static void require(bool holds) {
    if (!holds) std::exit(43);
}

// Reads a number with no sign and no leading zero, and the character that must follow it.
static long long number(long long low, long long high, char after) {
    long long value = 0;
    int digits = 0, next = std::getchar();
    for (; '0' <= next && next <= '9'; next = std::getchar()) {
        require(digits++ == 0 || value > 0);
        value = 10 * value + (next - '0');
        require(value <= high);
    }
    require(digits > 0 && value >= low && next == after);
    return value;
}

static void validate();

int main() {
    validate();
    require(std::getchar() == EOF);
    return 42;
}

