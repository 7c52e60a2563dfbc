// Reading an output as the Baekjoon Online Judge did.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <string>

namespace gridjudge {

inline void cut(std::string &text, const char *blanks) { text.erase(text.find_last_not_of(blanks) + 1); }

// A file without the blanks at the end of each line and at its own end.
inline std::string trimmed(std::FILE *file) {
    if (!file) std::abort();
    std::string text;
    for (int letter; (letter = std::getc(file)) != EOF;) {
        if (letter == '\n') cut(text, " \t\r");
        text += static_cast<char>(letter);
    }
    cut(text, " \t\r\n");
    return text;
}

}  // namespace gridjudge
