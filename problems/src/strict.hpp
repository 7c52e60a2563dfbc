// A strict input validator: it exits with 42 if standard input is legal and exactly spelled, and
// with 43 otherwise.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

static long line = 1;

static void require(bool holds, const char *wanted) {
    if (holds) return;
    std::fprintf(stderr, "line %ld: expected %s\n", line, wanted);
    std::exit(43);
}

// Digits with no sign and no leading zero, and then the character `end`.
static long long number(long long least, long long most, char end) {
    long long value = 0;
    int digits = 0, letter;
    for (; (letter = std::getchar()) >= '0' && letter <= '9'; digits++) {
        require(digits == 0 || value > 0, "no leading zero");
        value = value * 10 + (letter - '0');
        require(value <= most, "a smaller number");
    }
    require(digits > 0 && value >= least, "a number within its limits");
    require(letter == end, end == ' ' ? "one space" : "the end of the line");
    line += end == '\n';
    return value;
}

// One line of exactly `length` letters from `allowed`.
[[maybe_unused]] static std::string row(int length, const std::string &allowed) {
    std::string letters;
    while (length--) {
        int letter = std::getchar();
        require(letter != EOF && allowed.find(char(letter)) != std::string::npos, "a cell");
        letters += char(letter);
    }
    require(std::getchar() == '\n', "the end of the line");
    line++;
    return letters;
}

static int accept() {
    require(std::getchar() == EOF, "the end of the input");
    return 42;
}

