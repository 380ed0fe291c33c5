// Reads a case and calls the class. It is C++98. It leaves the C++ library for the solution to
// include, which may first set it up with a macro.
#include <stdio.h>

inline int gridproof_number() {
    int number;
    return scanf("%d", &number) == 1 ? number : 0;
}

// A vector of whatever the method takes, since a solution may define `int` as a macro.
struct gridproof_numbers {
    int *begin, *end;
    template <class Vector> operator Vector&() const {
        static Vector copy(begin, end);
        return copy;
    }
};

inline void gridproof_say(const char* answer) {
    printf("\nThe class returned:\n%s\n", answer);
    fflush(stdout);
}

template <class String> void gridproof_say(const String& answer) { gridproof_say(answer.c_str()); }

template <class Solution> void gridproof_drive() {
    int n = gridproof_number(), m = gridproof_number(), count = gridproof_number();
    static int* numbers = new int[count];
    for (int index = 0; index < count; index++) numbers[index] = gridproof_number();
    gridproof_numbers p = {numbers, numbers + count};
    int r1 = gridproof_number(), c1 = gridproof_number();
    int r2 = gridproof_number(), c2 = gridproof_number(), e = gridproof_number();
    static Solution solution;
    gridproof_say(solution.isReachable(n, m, p, r1, c1, r2, c2, e));
}
