static void validate() {
    const long long rows = number(1, 2000, ' '), cols = number(1, 2000, '\n');
    const long long count = number(5, 50, ' ');
    require(count % 5 == 0);
    for (long long remaining = count / 5; remaining > 0; remaining--) {
        const long long top = number(0, rows - 1, ' '), left = number(0, cols - 1, ' ');
        number(top, rows - 1, ' ');
        number(left, cols - 1, ' ');
        number(0, 2147483647, remaining > 1 ? ' ' : '\n');
    }
    for (int end = 0; end < 2; end++) {
        number(0, rows - 1, ' ');
        number(0, cols - 1, ' ');
    }
    number(1, rows > cols ? rows : cols, '\n');
}
