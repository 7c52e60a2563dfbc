// Makes a validator or a checker in testlib's convention follow that of Kattis's package format.
// Before main, the process forks. The child goes on as the unchanged program, and the parent turns its
// status into 42 or 43.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "trimmed.h"

// The system's headers would also declare names such as `link`, which the program may use for its own.
namespace gridjudge {

int start_child() __asm__("fork");
int wait_for_child(int *status) __asm__("wait");
int start_again(const char *path, char **arguments) __asm__("execv");

// Writes a trimmed copy of a file, and returns its path.
inline char *copy(std::FILE *file, const char *folder, const char *name) {
    const std::string text = trimmed(file);
    char *path = strdup((std::string(folder) + "/" + name).c_str());
    std::FILE *copy = std::fopen(path, "wb");
    if (!copy || std::fwrite(text.data(), 1, text.size(), copy) != text.size() || std::fclose(copy)) std::abort();
    return path;
}

// The C library gives a constructor the same arguments as main.
__attribute__((constructor(101))) static void adapt(int count, char **arguments) {
#ifdef VALIDATES_OUTPUT
    // INPUT ANSWER FEEDBACK/ < OUTPUT becomes INPUT OUTPUT ANSWER.
    if (count > 4) {
        // A checker would take a judge's flags for the name of a file to write.
        arguments[4] = nullptr;
        start_again(arguments[0], arguments);
    }
    if (count != 4) std::abort();
    const char *feedback = arguments[3];
    arguments[3] = copy(std::fopen(arguments[2], "rb"), feedback, "trimmed-answer");
    arguments[2] = copy(stdin, feedback, "trimmed-output");
    if (!std::freopen((std::string(feedback) + "/judgemessage.txt").c_str(), "w", stderr)) std::abort();
#endif
    const int child = start_child();
    if (child == 0) return;
    int status;
    if (child < 0 || wait_for_child(&status) != child) std::abort();
    const int code = (status & 0x7f) == 0 ? status >> 8 : -1;
    if (code == 0) std::_Exit(42);
#ifdef VALIDATES_OUTPUT
    // Any other ending is the checker's own failure.
    if (code != 1 && code != 2) std::_Exit(1);
#endif
    std::_Exit(43);
}

}  // namespace gridjudge
