static void validate() {
    const long long rows = number(1, 20, ' '), cols = number(1, 20, '\n');
    for (long long row = 0; row < rows; row++) {
        for (long long col = 0; col < cols; col++) {
            const int letter = std::getchar();
            require('A' <= letter && letter <= 'Z');
        }
        require(std::getchar() == '\n');
    }
}
