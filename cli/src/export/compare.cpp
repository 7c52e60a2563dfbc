// compare INPUT ANSWER FEEDBACK/ < OUTPUT
// Blanks at the end of a line or of the output do not count, and one space is as good as one line end.
// Every other blank counts, and so does letter case.
#include <algorithm>
#include <fstream>

#include "trimmed.h"

int main(int count, char **arguments) {
    if (count < 4) return 1;
    const std::string answer = gridjudge::trimmed(std::fopen(arguments[2], "rb"));
    const std::string output = gridjudge::trimmed(stdin);
    const auto plain = [](char letter) { return letter == '\n' ? ' ' : letter; };
    std::size_t same = 0;
    while (same < answer.size() && same < output.size() && plain(answer[same]) == plain(output[same])) same++;
    if (same == answer.size() && same == output.size()) return 42;

    const auto line = std::count(output.begin(), output.begin() + same, '\n') + 1;
    std::ofstream(std::string(arguments[3]) + "/judgemessage.txt") << "The output first differs on line " << line << ".\n";
    return 43;
}
